<component name="ProjectRunConfigurationManager">
  <configuration default="false" name="Lesson 01-deserializers" type="Application" factoryName="Application">
    <option name="MAIN_CLASS_NAME" value="kafkalab.deserializers.ConsumerMain" />
    <module name="01-deserializers" />
    <method v="2">
      <option name="Make" enabled="true" />
    </method>
  </configuration>
</component>
