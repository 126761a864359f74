# The lab replaces the address, the group and the topic with its own.
orders:
  topic: orders

spring:
  main:
    web-application-type: none
    banner-mode: "off"
  kafka:
    bootstrap-servers: 127.0.0.1:9092
    listener:
      # Three threads, each with a consumer of its own.
      concurrency: 3
    consumer:
      group-id: orders
      auto-offset-reset: earliest
      isolation-level: read_committed
      key-deserializer: org.apache.kafka.common.serialization.StringDeserializer
      # Without this wrapper a bad record makes every poll throw, and its consumer never moves on.
      value-deserializer: org.springframework.kafka.support.serializer.ErrorHandlingDeserializer
      properties:
        spring.deserializer.value.delegate.class: kafkalab.threads.spring.OrderDeserializer
        # The consumer names the class. A record's headers get no say, so no package needs trusting.
        spring.json.value.default.type: kafkalab.threads.spring.Order
        spring.json.use.type.headers: false
        # For the classic protocol only. With group.protocol: consumer, remove it.
        partition.assignment.strategy: org.apache.kafka.clients.consumer.RoundRobinAssignor
        allow.auto.create.topics: false
    producer:
      value-serializer: kafkalab.threads.spring.DeadLetterSerializer
