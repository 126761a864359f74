<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>kafkalab</groupId>
    <artifactId>kafka-consumer-lab</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>cli</artifactId>
  <name>Kit: the lab command</name>

  <properties>
    <lessons>01-deserializers,02-subscribe-assign,03-multi-consumer-threads,04-worker-pool,05-old-vs-new</lessons>
  </properties>

  <dependencies>
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>support</artifactId>
    </dependency>
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>01-deserializers</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>02-subscribe-assign</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>03-multi-consumer-threads</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>04-worker-pool</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>05-old-vs-new</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-tools</artifactId>
      <version>${kafka.version}</version>
      <!-- The topic and group tools need only what the broker brings, and not Kafka Connect or Jetty. -->
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Two folders of jars, so that an edited lesson leaves the class-data archive of lib/ valid. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <outputDirectory>${project.build.directory}/lessons</outputDirectory>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <configuration>
          <includeScope>runtime</includeScope>
          <silent>true</silent>
        </configuration>
        <executions>
          <execution>
            <id>lib</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
              <excludeArtifactIds>${lessons}</excludeArtifactIds>
            </configuration>
          </execution>
          <execution>
            <id>lessons</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/lessons</outputDirectory>
              <includeArtifactIds>${lessons}</includeArtifactIds>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
