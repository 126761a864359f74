<component name="ProjectRunConfigurationManager">
  <configuration default="false" name="Lesson 02-subscribe-assign" type="Application" factoryName="Application">
    <option name="MAIN_CLASS_NAME" value="kafkalab.subscribe.ConsumerMain" />
    <option name="VM_PARAMETERS" value="-Dsun.misc.unsafe.memory.access=allow" />
    <module name="02-subscribe-assign" />
    <method v="2">
      <option name="Make" enabled="true" />
    </method>
  </configuration>
</component>
