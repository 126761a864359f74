package kafkalab.pool.exercises;

import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.PoolBuilder;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import kafkalab.support.exercise.Feedback;
import kafkalab.support.history.Ranges;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = NextOwner.class)
public class NextOwnerExercise {
    private static final List<String> KEYS = List.of("a", "b", "c", "a", "b", "c", "d", "b", "d", "a");
    private static final int STUCK = 4;

    /** What the learner expects. */
    public interface Prediction {
        Set<Integer> finished();

        long committed();

        Set<Integer> readByAPlainConsumer();

        Set<Integer> handledByAnotherPool();
    }

    @Test
    @Order(1)
    void thePredictionComesTrue(Answer<Prediction> answer, Lab lab) {
        Prediction predicted = answer.create();
        String topic = lab.topic("stuck", 1);
        String group = lab.group("stuck");
        lab.send(KEYS.stream()
                .map(key -> new ProducerRecord<>(topic, key, "order"))
                .toList());
        Map<String, Object> config = lab.consumerSettings().group(group).toMap();

        compare("the first pool finishes", predicted.finished(), runUntilStuck(config, topic));
        long committed = lab.groups().committed(group).get(new TopicPartition(topic, 0));
        Feedback.require(
                predicted.committed() == committed,
                "You predicted a commit of %d. The group's commit is %s than that.",
                predicted.committed(),
                committed > predicted.committed() ? "higher" : "lower");
        compare("a plain consumer reads", predicted.readByAPlainConsumer(), readPlainly(config, topic));
        compare("another pool handles", predicted.handledByAnotherPool(), takeOver(config, topic));
    }

    private static Set<Integer> runUntilStuck(Map<String, Object> config, String topic) {
        Set<Integer> finished = ConcurrentHashMap.newKeySet();
        int held = Collections.frequency(KEYS.subList(STUCK, KEYS.size()), KEYS.get(STUCK));
        try (var pool = pool(config, topic).drainTimeout(Duration.ZERO).start(record -> {
            if (record.offset() == STUCK) {
                new CountDownLatch(1).await(); // Until the close interrupts it.
            }
            finished.add((int) record.offset());
        })) {
            Deadline.until("the pool to stand still", () -> pool.snapshot().finished() >= KEYS.size() - held);
        }
        return finished;
    }

    private static Set<Integer> readPlainly(Map<String, Object> config, String topic) {
        Set<Integer> read = new HashSet<>();
        try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic));
            Deadline.until("the last record", () -> {
                consumer.poll(Duration.ofMillis(20)).forEach(record -> read.add((int) record.offset()));
                return read.contains(KEYS.size() - 1);
            });
        }
        return read;
    }

    private static Set<Integer> takeOver(Map<String, Object> config, String topic) {
        Set<Integer> handled = ConcurrentHashMap.newKeySet();
        try (var pool = pool(config, topic).start(record -> handled.add((int) record.offset()))) {
            Deadline.until(
                    "the second pool to catch up",
                    () -> pool.snapshot().partitions().values().stream()
                            .anyMatch(partition -> partition.lag().orElse(-1) == 0));
        }
        return handled;
    }

    private static PoolBuilder<String, String> pool(Map<String, Object> config, String topic) {
        return ConsumerThreadHandler.builder(config, new StringDeserializer(), new StringDeserializer())
                .topics(topic);
    }

    /** Names one difference, and leaves the rest to think about. */
    private static void compare(String what, Set<Integer> predicted, Set<Integer> seen) {
        Set<Integer> offsets = new TreeSet<>(predicted);
        offsets.addAll(seen);
        for (int offset : offsets) {
            Feedback.require(
                    predicted.contains(offset) == seen.contains(offset),
                    "You predicted that %s: %s. On the broker, offset %d was %s of them.",
                    what,
                    Ranges.of(predicted),
                    offset,
                    seen.contains(offset) ? "one" : "not one");
        }
    }
}
