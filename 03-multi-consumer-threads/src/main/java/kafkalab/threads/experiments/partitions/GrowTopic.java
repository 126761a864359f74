package kafkalab.threads.experiments.partitions;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.history.History;
import kafkalab.threads.experiments.Assignments;
import kafkalab.threads.experiments.WatchedGroup;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.serialization.StringSerializer;

/** Grows a topic from one partition to ten while a group reads it, and follows the keys. */
public record GrowTopic(GroupMode mode) implements Experiment<GrowTopic.Result> {
    private static final int KEYS = 1_000;
    private static final int GROWN = 10;

    @Override
    public String name() {
        return "grow-topic";
    }

    @Override
    public String question() {
        return "A topic grows from 1 partition to 10 under a running group. What happens to its keys? Can it go back?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("orders", 1);
        History history = lab.history("A topic grows from 1 partition to 10");
        // A classic group finds new partitions when it refreshes its metadata: by default, every 5 minutes.
        var settings = lab.consumerSettings().mode(mode).with(ConsumerConfig.METADATA_MAX_AGE_CONFIG, 200);
        PlacedAndPaid order = new PlacedAndPaid();
        try (var oldProducer = lab.producer(new StringSerializer(), new StringSerializer());
                WatchedGroup group = new WatchedGroup(lab, history, settings, List.of(topic));
                order) {
            List.of("A", "B", "C").forEach(name -> group.join(name, Map.of(), order::handle));
            history.produced(
                    Deadline.get("a record", oldProducer.send(new ProducerRecord<>(topic, "first", "hello"))), "first");
            String before = Assignments.split(group.awaitSettled(1).values());

            resize(lab, topic, GROWN);
            Collection<Set<TopicPartition>> shares = group.awaitSettled(GROWN).values();
            List<RecordMetadata> sent = lab.send(SampleData.keyed(topic, KEYS, KEYS), history);
            int moved = (int)
                    sent.stream().filter(record -> record.partition() != 0).count();

            String key = keyThatChangedOwner(sent, shares);
            var placed = Deadline.get("an order", oldProducer.send(new ProducerRecord<>(topic, key, "placed")));
            history.produced(placed, key);
            int paid = lab.send(List.of(new ProducerRecord<>(topic, key, "paid")), history)
                    .get(0)
                    .partition();
            List<String> handled = order.awaitBoth(placed.partition() != paid);
            group.awaitFinished(KEYS + 3);
            return new Result(
                    before,
                    Assignments.split(shares),
                    moved,
                    key,
                    placed.partition(),
                    paid,
                    handled,
                    tryToShrink(lab, topic));
        }
    }

    private static void resize(Lab lab, String topic, int partitions) {
        Deadline.get(
                "the topic to change",
                lab.admin()
                        .createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions)))
                        .all());
        lab.topics().awaitReady(topic, partitions);
    }

    private static String tryToShrink(Lab lab, String topic) {
        try {
            resize(lab, topic, 3);
            return "it worked";
        } catch (InvalidPartitionsException e) {
            return e.getClass().getSimpleName() + ": " + e.getMessage();
        }
    }

    /** A key whose new partition is not with the member that has partition 0. */
    private static String keyThatChangedOwner(List<RecordMetadata> sent, Collection<Set<TopicPartition>> shares) {
        String topic = sent.get(0).topic();
        Set<TopicPartition> withZero = shares.stream()
                .filter(share -> share.contains(new TopicPartition(topic, 0)))
                .findFirst()
                .orElseThrow();
        return "customer-"
                + IntStream.range(0, KEYS)
                        .filter(n -> !withZero.contains(
                                new TopicPartition(topic, sent.get(n).partition())))
                        .findFirst()
                        .orElseThrow();
    }

    /** Two records of one key. The member that gets the first is behind, as the owner of an old partition often is. */
    private static final class PlacedAndPaid implements AutoCloseable {
        private final List<String> handled = new CopyOnWriteArrayList<>();
        private final CountDownLatch caughtUp = new CountDownLatch(1);

        void handle(ConsumerRecord<String, String> record) {
            if (record.value().equals("placed")) {
                Deadline.await("the slow member's turn", caughtUp);
            }
            if (List.of("placed", "paid").contains(record.value())) {
                handled.add(record.value());
            }
        }

        List<String> awaitBoth(boolean canOvertake) {
            Deadline.until("the second record", () -> !canOvertake || !handled.isEmpty());
            caughtUp.countDown();
            Deadline.until("both records", () -> handled.size() >= 2);
            return List.copyOf(handled);
        }

        @Override
        public void close() {
            caughtUp.countDown();
        }
    }

    /** The group's split before and after, how many keys moved, and the fate of one that did. */
    public record Result(
            String before,
            String after,
            int moved,
            String key,
            int placedIn,
            int paidIn,
            List<String> handled,
            String shrinking)
            implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("The three members had %s partitions, and now have %s.", before, after);
            out.table(new Table("sent for " + key, "by a producer that started", "to partition")
                    .row("1. placed", "before the change", placedIn)
                    .row("2. paid", "after it", paidIn));
            out.line("Back to 3 partitions: %s", shrinking);
            out.answer(
                    "%d of %d keys moved. With the owner of partition 0 behind, %s was handled as: %s.",
                    moved, KEYS, key, String.join(", then ", handled));
        }
    }
}
