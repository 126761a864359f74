// KafkaJS commits a record once eachMessage has returned. So eachMessage returns only when the record is done, or safe
// in the dead-letter topic.
const { setTimeout: sleep } = require('node:timers/promises')
const { Kafka } = require('kafkajs')

const kafka = new Kafka({ brokers: process.env.KAFKA_BOOTSTRAP_SERVERS.split(',') })
const consumer = kafka.consumer({ groupId: process.env.KAFKA_GROUP_ID })
const deadLetters = kafka.producer()

async function ship({ message: { key, value }, heartbeat }) {
  for (;;) {
    const { status } = await fetch(process.env.SERVICE_URL, { method: 'POST', body: value })
    if (status === 200) return
    if (status === 422) {
      await deadLetters.send({ topic: process.env.KAFKA_DEAD_LETTER_TOPIC, messages: [{ key, value }] })
      return
    }
    await heartbeat() // KafkaJS has no thread that would do it meanwhile.
    await sleep(500)
  }
}

async function main() {
  // A consumer that has given up must not leave a process that looks healthy.
  consumer.on(consumer.events.CRASH, ({ payload }) => payload.restart || process.exit(1))
  await deadLetters.connect()
  await consumer.connect()
  await consumer.subscribe({ topic: process.env.KAFKA_TOPIC, fromBeginning: true })
  await consumer.run({ eachMessage: ship })
}

main()
