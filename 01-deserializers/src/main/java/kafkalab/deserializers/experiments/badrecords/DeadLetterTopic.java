package kafkalab.deserializers.experiments.badrecords;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kafkalab.support.Polling.TIMEOUT;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import kafkalab.deserializers.DeadLetters;
import kafkalab.deserializers.Order;
import kafkalab.deserializers.experiments.Hex;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.history.Recorder;
import kafkalab.support.history.Verdict;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Copies each bad record to another topic, and only then seeks past it. */
public record DeadLetterTopic(GroupMode mode) implements Experiment<DeadLetterTopic.Result> {
    @Override
    public String name() {
        return "dead-letters";
    }

    @Override
    public String question() {
        return "Can a consumer move past bad records and lose none of them?";
    }

    @Override
    public Result run(Lab lab) {
        var topic = PoisonedTopic.create(lab, "Poison pills go to a dead-letter topic");
        String deadTopic = lab.topic("dead-letters", 1);
        String group = lab.group("dead-letters");
        List<Long> delivered = consume(lab, group, topic, deadTopic);

        try (var reader = new KafkaConsumer<>(
                lab.consumerSettings().toMap(), new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            reader.assign(List.of(new TopicPartition(deadTopic, 0)));
            return new Result(
                    delivered,
                    Polling.toEnd(reader, () -> reader.poll(TIMEOUT)),
                    lab.groups().committed(group).getOrDefault(topic.partition(), 0L),
                    topic.history().check());
        }
    }

    List<Long> consume(Lab lab, String group, PoisonedTopic topic, String deadTopic) {
        Recorder member = topic.history().member("A");
        List<Long> delivered = new ArrayList<>();
        Consumer<ConsumerRecord<Long, Order>> handler =
                record -> member.process(record, () -> delivered.add(record.offset()));
        // Auto-commit is off: a position is committed only after everything before it is handled or copied.
        try (var consumer = topic.subscriber(lab.consumerSettings().mode(mode).group(group), member);
                var deadLetters = new DeadLetters(lab.connection(), deadTopic)) {
            Deadline deadline = Deadline.waitingFor("the end of " + topic.partition());
            while (!Polling.isAtEnd(consumer)) {
                deadline.check();
                try {
                    consumer.poll(TIMEOUT).forEach(handler);
                } catch (RecordDeserializationException pill) {
                    deadLetters.send(pill); // Throws unless the broker has the copy.
                    consumer.seek(pill.topicPartition(), pill.offset() + 1);
                    PoisonedTopic.noteCopied(pill, member);
                }
                consumer.commitSync();
            }
        }
        return delivered;
    }

    /** The offsets that were delivered, the records of the dead-letter topic, the commit, and the verdict. */
    public record Result(
            List<Long> delivered, List<ConsumerRecord<byte[], byte[]>> letters, long committed, Verdict verdict)
            implements Observation {
        static String header(ConsumerRecord<?, ?> letter, String name) {
            return new String(letter.headers().lastHeader(name).value(), UTF_8);
        }

        @Override
        public void narrate(Narrator out) {
            Table table = new Table("from offset", "bad part", "key", "value");
            letters.forEach(letter -> table.row(
                    header(letter, "dead-letter.offset"),
                    header(letter, "dead-letter.part"),
                    Hex.show(letter.key()),
                    "\"" + new String(letter.value(), UTF_8) + "\""));
            out.table(table);
            out.verdict(verdict);
            out.answer(
                    "%d delivered, %d dead letters, %d lost. The group committed offset %d.",
                    delivered.size(), letters.size(), PoisonedTopic.END - delivered.size() - letters.size(), committed);
        }
    }
}
