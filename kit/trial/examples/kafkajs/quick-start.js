// The usual first consumer for KafkaJS, with a call to the service where the tutorial prints. It loses records.
const { Kafka } = require('kafkajs')

const kafka = new Kafka({ brokers: process.env.KAFKA_BOOTSTRAP_SERVERS.split(',') })
const consumer = kafka.consumer({ groupId: process.env.KAFKA_GROUP_ID })

async function main() {
  await consumer.connect()
  await consumer.subscribe({ topic: process.env.KAFKA_TOPIC, fromBeginning: true })
  await consumer.run({
    eachMessage: async ({ message }) => {
      // fetch throws when nobody answers, but not for a 503 or a 422.
      await fetch(process.env.SERVICE_URL, { method: 'POST', body: message.value })
    },
  })
}

main()
