"""The client still commits in the background, but only the offsets that this loop has stored after the work."""

import os
import time
import urllib.error
import urllib.request

from confluent_kafka import Consumer, KafkaError, KafkaException, Producer

connection = {"bootstrap.servers": os.environ["KAFKA_BOOTSTRAP_SERVERS"]}
consumer = Consumer({
    **connection,
    "group.id": os.environ["KAFKA_GROUP_ID"],
    "auto.offset.reset": "earliest",
    "enable.auto.offset.store": False,  # By default poll() stores the offset, before the work.
})
dead_letters = Producer(connection)


def dead_letter(message):
    errors = []
    dead_letters.produce(os.environ["KAFKA_DEAD_LETTER_TOPIC"], message.value(), message.key(),
                         on_delivery=lambda error, letter: errors.append(error))
    dead_letters.flush()
    if errors != [None]:
        raise KafkaException(*errors)


def ship(message):
    """Returns only when the record is done, or safe in the dead-letter topic."""
    while True:
        try:
            urllib.request.urlopen(os.environ["SERVICE_URL"], message.value(), timeout=30).close()
            return
        except urllib.error.HTTPError as refusal:
            if refusal.code == 422:
                return dead_letter(message)
            time.sleep(0.5)


consumer.subscribe([os.environ["KAFKA_TOPIC"]])
try:
    while True:
        message = consumer.poll(1.0)
        if message is None:
            continue
        if message.error():
            print(message.error(), flush=True)
            continue
        ship(message)
        try:
            consumer.store_offsets(message)
        except KafkaException as failure:
            # This code means that the partition is no longer ours. Its new owner repeats the record.
            if failure.args[0].code() != KafkaError._STATE:
                raise
finally:
    consumer.close()
