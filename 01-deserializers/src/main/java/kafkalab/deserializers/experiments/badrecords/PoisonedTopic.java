package kafkalab.deserializers.experiments.badrecords;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import kafkalab.deserializers.JsonDeserializer;
import kafkalab.deserializers.Order;
import kafkalab.support.ConsumerSettings;
import kafkalab.support.Lab;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.LongDeserializer;
import org.apache.kafka.common.serialization.LongSerializer;

/** Seven JSON orders under Long keys. Offsets 1, 4 and 6 have a bad value, and offset 3 has a bad key. */
record PoisonedTopic(TopicPartition partition, History history) {
    static final int END = 7;

    static PoisonedTopic create(Lab lab, String title) {
        String topic = lab.topic("poisoned", 1);
        List<ProducerRecord<byte[], byte[]>> records = List.of(
                record(topic, key(0), order(0)),
                record(topic, key(1), "{"),
                record(topic, key(2), order(2)),
                record(topic, "three".getBytes(UTF_8), order(3)),
                record(topic, key(4), ""),
                record(topic, key(5), order(5)),
                record(topic, key(6), "null"));
        History history = lab.history(title);
        lab.send(new ByteArraySerializer(), new ByteArraySerializer(), records)
                .forEach(sent -> history.produced(sent, null));
        return new PoisonedTopic(new TopicPartition(topic, 0), history);
    }

    KafkaConsumer<Long, Order> subscriber(ConsumerSettings settings, Recorder member) {
        Map<String, Object> config = settings.with(member.commitRecording()).toMap();
        var consumer = new KafkaConsumer<>(config, new LongDeserializer(), new JsonDeserializer<>(Order.class));
        consumer.subscribe(List.of(partition.topic()), member);
        return consumer;
    }

    List<Long> finishedBy(Recorder member) {
        return history.events(Event.Kind.FINISHED).stream()
                .filter(event -> event.member().equals(member.name()))
                .map(Event::offset)
                .toList();
    }

    /** A history notes records, and a pill never became one. */
    static void noteCopied(RecordDeserializationException pill, Recorder member) {
        TopicPartition source = pill.topicPartition();
        member.processed(new ConsumerRecord<>(source.topic(), source.partition(), pill.offset(), null, null));
    }

    private static ProducerRecord<byte[], byte[]> record(String topic, byte[] key, String value) {
        var record = new ProducerRecord<>(topic, key, value.getBytes(UTF_8));
        record.headers().add("sender", "shop".getBytes(UTF_8));
        return record;
    }

    private static byte[] key(long id) {
        return new LongSerializer().serialize("", id);
    }

    private static String order(long id) {
        return "{\"id\":" + id + ",\"customer\":\"Ada\",\"cents\":100}";
    }
}
