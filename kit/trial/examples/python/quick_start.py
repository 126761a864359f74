"""The usual first loop for confluent-kafka, on the client's defaults. It loses records."""

import os
import urllib.request

from confluent_kafka import Consumer

consumer = Consumer({
    "bootstrap.servers": os.environ["KAFKA_BOOTSTRAP_SERVERS"],
    "group.id": os.environ["KAFKA_GROUP_ID"],
    "auto.offset.reset": "earliest",
})
consumer.subscribe([os.environ["KAFKA_TOPIC"]])
try:
    while True:
        message = consumer.poll(1.0)
        if message is None:
            continue
        if message.error():
            print(message.error(), flush=True)
            continue
        urllib.request.urlopen(os.environ["SERVICE_URL"], message.value()).close()
finally:
    consumer.close()
