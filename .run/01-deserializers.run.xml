<component name="ProjectRunConfigurationManager">
  <configuration default="false" name="Lesson 01-deserializers" type="Application" factoryName="Application">
    <option name="MAIN_CLASS_NAME" value="kafkalab.deserializers.ConsumerMain" />
    <option name="VM_PARAMETERS" value="-Dsun.misc.unsafe.memory.access=allow" />
    <module name="01-deserializers" />
    <method v="2">
      <option name="Make" enabled="true" />
    </method>
  </configuration>
</component>
