// As quick-start.js, but it does not wait for the service. It loses records, and their order.
const { Kafka } = require('kafkajs')

const kafka = new Kafka({ brokers: process.env.KAFKA_BOOTSTRAP_SERVERS.split(',') })
const consumer = kafka.consumer({ groupId: process.env.KAFKA_GROUP_ID })

async function main() {
  await consumer.connect()
  await consumer.subscribe({ topic: process.env.KAFKA_TOPIC, fromBeginning: true })
  await consumer.run({
    eachMessage: async ({ message }) => {
      // With no await, KafkaJS takes the record for done as soon as the call has begun.
      fetch(process.env.SERVICE_URL, { method: 'POST', body: message.value })
    },
  })
}

main()
