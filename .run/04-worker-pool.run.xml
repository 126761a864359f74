<component name="ProjectRunConfigurationManager">
  <configuration default="false" name="Lesson 04-worker-pool" type="Application" factoryName="Application">
    <option name="MAIN_CLASS_NAME" value="kafkalab.pool.ConsumerMain" />
    <option name="VM_PARAMETERS" value="-Dsun.misc.unsafe.memory.access=allow" />
    <module name="04-worker-pool" />
    <method v="2">
      <option name="Make" enabled="true" />
    </method>
  </configuration>
</component>
