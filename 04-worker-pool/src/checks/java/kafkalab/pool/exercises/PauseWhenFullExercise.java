package kafkalab.pool.exercises;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.SampleData;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import kafkalab.support.exercise.Feedback;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = PauseWhenFull.class)
public class PauseWhenFullExercise {
    private static final int RECORDS = 600;

    /** A poll loop, one turn at a time. */
    public interface Loop {
        void turn(Consumer<String, String> consumer, Workers workers);
    }

    /** Workers whose queue has no bound of its own. */
    public interface Workers {
        void submit(ConsumerRecord<String, String> record);

        int unfinished();
    }

    @Test
    @Order(1)
    void itStopsFetchingAtAHundredAndStartsAgainAtFifty(Answer<Loop> answer, Lab lab) {
        try (WatchedWorkers watched = new WatchedWorkers(answer.create(), lab)) {
            watched.own(0, 1, 2);
            watched.turnWith(0, true);
            watched.turnWith(99, true);
            watched.turnWith(100, false);
            watched.turnWith(99, false);
            watched.turnWith(51, false);
            watched.turnWith(50, true);
            watched.turnWith(99, true);
            Deadline.until("all " + RECORDS + " records to be submitted", () -> {
                watched.turnWith(0, true);
                return watched.submitted >= RECORDS;
            });
        }
    }

    @Test
    @Order(2)
    void partitionsComeAndGoWhileItIsFull(Answer<Loop> answer, Lab lab) {
        try (WatchedWorkers watched = new WatchedWorkers(answer.create(), lab)) {
            watched.own(0, 1);
            watched.turnWith(100, false);
            watched.own(1, 2);
            watched.turnWith(80, false);
            watched.turnWith(0, true);
        }
    }

    /** A real consumer that notes what each poll could fetch from, and workers whose backlog the check sets. */
    private static final class WatchedWorkers implements Workers, AutoCloseable {
        private final Loop loop;
        private final String topic;
        private final KafkaConsumer<String, String> consumer;
        private final List<Integer> backlogs = new ArrayList<>();
        private final Set<Integer> fetchable = new TreeSet<>();
        private int polls;
        private int polled;
        private int submitted;
        private int unfinished;

        WatchedWorkers(Loop loop, Lab lab) {
            this.loop = loop;
            topic = lab.topic("orders", 3);
            lab.send(SampleData.roundRobin(topic, 3, RECORDS));
            Map<String, Object> config =
                    lab.consumerSettings().group(lab.group("orders")).toMap();
            config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 20);
            consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer()) {
                @Override
                public ConsumerRecords<String, String> poll(Duration timeout) {
                    polls++;
                    assignment().stream()
                            .filter(partition -> !paused().contains(partition))
                            .forEach(partition -> fetchable.add(partition.partition()));
                    ConsumerRecords<String, String> records = super.poll(Duration.ofMillis(20));
                    polled += records.count();
                    return records;
                }
            };
        }

        /** Stands in for a rebalance: a partition that stays keeps its state, and a new one is not paused. */
        void own(int... partitions) {
            consumer.assign(IntStream.of(partitions)
                    .mapToObj(partition -> new TopicPartition(topic, partition))
                    .toList());
        }

        void turnWith(int backlog, boolean shouldFetch) {
            unfinished = backlog;
            backlogs.add(backlog);
            polls = 0;
            fetchable.clear();
            loop.turn(consumer, this);

            List<Integer> latest = backlogs.subList(Math.max(0, backlogs.size() - 4), backlogs.size());
            String story = "The latest turns began with " + latest + " unfinished records.\nThe last of them";
            Feedback.require(
                    polls > 0, "%s did not poll. After max.poll.interval.ms of that, the group evicts you.", story);
            Feedback.require(polled == submitted, "%s polled records and did not submit each once.", story);
            if (shouldFetch) {
                Feedback.require(fetchable.size() == consumer.assignment().size(), "%s left partitions paused.", story);
            } else {
                Feedback.require(fetchable.isEmpty(), "%s could still fetch from partitions %s.", story, fetchable);
            }
        }

        @Override
        public void submit(ConsumerRecord<String, String> record) {
            submitted++;
            unfinished++;
        }

        @Override
        public int unfinished() {
            return unfinished;
        }

        @Override
        public void close() {
            consumer.close();
        }
    }
}
