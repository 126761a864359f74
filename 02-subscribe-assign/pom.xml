<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>kafkalab</groupId>
    <artifactId>kafka-consumer-lab</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>02-subscribe-assign</artifactId>
  <name>Lesson 02: subscribe and assign</name>

  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
    </dependency>
    <!-- Optional, so that a project which depends on this lesson gets neither a broker nor the lab's logging. -->
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>support</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
