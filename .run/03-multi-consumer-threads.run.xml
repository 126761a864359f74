<component name="ProjectRunConfigurationManager">
  <configuration default="false" name="Lesson 03-multi-consumer-threads" type="Application" factoryName="Application">
    <option name="MAIN_CLASS_NAME" value="kafkalab.threads.ConsumerMain" />
    <option name="VM_PARAMETERS" value="-Dsun.misc.unsafe.memory.access=allow" />
    <module name="03-multi-consumer-threads" />
    <method v="2">
      <option name="Make" enabled="true" />
    </method>
  </configuration>
</component>
