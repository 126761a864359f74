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

  <artifactId>benchmark</artifactId>
  <name>Lesson 04: benchmark and fault run</name>

  <dependencies>
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>support</artifactId>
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
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <configuration>
          <silent>true</silent>
        </configuration>
        <executions>
          <!-- The run script reads this file. -->
          <execution>
            <id>class-path</id>
            <phase>compile</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/class-path.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
