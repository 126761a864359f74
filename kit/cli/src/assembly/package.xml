<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>package</id>
  <formats>
    <format>zip</format>
  </formats>
  <files>
    <file>
      <source>../../lab</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../../lab.cmd</source>
      <outputDirectory>bin</outputDirectory>
    </file>
    <file>
      <source>src/assembly/README.txt</source>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}</directory>
      <outputDirectory/>
      <includes>
        <include>lib/*.jar</include>
        <include>lessons/*.jar</include>
        <include>scala-era/*.jar</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
