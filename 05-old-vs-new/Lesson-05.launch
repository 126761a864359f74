<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<launchConfiguration type="org.eclipse.jdt.launching.localJavaApplication">
  <stringAttribute key="org.eclipse.jdt.launching.CLASSPATH_PROVIDER" value="org.eclipse.m2e.launchconfig.classpathProvider"/>
  <stringAttribute key="org.eclipse.jdt.launching.SOURCE_PATH_PROVIDER" value="org.eclipse.m2e.launchconfig.sourcepathProvider"/>
  <stringAttribute key="org.eclipse.jdt.launching.MAIN_TYPE" value="kafkalab.oldvsnew.ConsumerMain"/>
  <stringAttribute key="org.eclipse.jdt.launching.PROJECT_ATTR" value="05-old-vs-new"/>
  <stringAttribute key="org.eclipse.jdt.launching.VM_ARGUMENTS" value="-Dsun.misc.unsafe.memory.access=allow"/>
</launchConfiguration>
