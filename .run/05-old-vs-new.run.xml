<component name="ProjectRunConfigurationManager">
  <configuration default="false" name="Lesson 05-old-vs-new" type="Application" factoryName="Application">
    <option name="MAIN_CLASS_NAME" value="kafkalab.oldvsnew.ConsumerMain" />
    <option name="VM_PARAMETERS" value="-Dsun.misc.unsafe.memory.access=allow" />
    <module name="05-old-vs-new" />
    <method v="2">
      <option name="Make" enabled="true" />
    </method>
  </configuration>
</component>
