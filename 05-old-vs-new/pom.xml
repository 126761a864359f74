<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>kafkalab</groupId>
    <artifactId>kafka-consumer-lab</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>05-old-vs-new</artifactId>
  <name>Lesson 05: old versus new</name>

  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
    </dependency>
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>sql-consumer</artifactId>
    </dependency>
    <!-- Optional, so that a project which depends on this lesson gets neither a broker nor the lab's logging. -->
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>support</artifactId>
      <optional>true</optional>
    </dependency>
    <!-- Only the lab's own classes. Kafka 1.1.1 and ZooKeeper cannot share a class path with today's Kafka. -->
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>scala-era</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
    </dependency>
  </dependencies>
</project>
