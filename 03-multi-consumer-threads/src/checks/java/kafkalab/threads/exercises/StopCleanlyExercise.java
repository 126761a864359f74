package kafkalab.threads.exercises;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import kafkalab.support.Lab;
import kafkalab.support.SampleData;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.EmptyPolls;
import kafkalab.support.exercise.Exercise;
import kafkalab.support.exercise.Feedback;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = StopCleanly.class)
public class StopCleanlyExercise {
    /** The service's work. */
    public interface Handler {
        void handle(ConsumerRecord<String, String> record);
    }

    /** A poll loop that another thread can stop. */
    public interface Loop {
        void run(Consumer<String, String> consumer, Handler handler);

        void stop();
    }

    private static final int RECORDS = 8;
    private static final Duration IDLE_POLL = Duration.ofMillis(50);
    /** Two seconds of them. They are counted and not timed, so that a busy machine fails no right answer. */
    private static final int MOST_POLLS_BEFORE_A_COMMIT = 40;

    @Test
    @Order(1)
    void aStopInTheMiddleOfABatch(Answer<Loop> answer, Lab lab) {
        play(answer.create(), lab, 3);
    }

    @Test
    @Order(2)
    void aStopWhileIdle(Answer<Loop> answer, Lab lab) {
        play(answer.create(), lab, RECORDS);
    }

    /** Stops the loop during its last expected record or, if that is all of them, in a poll once they are committed. */
    private static void play(Loop loop, Lab lab, int expected) {
        String topic = lab.topic("orders", 1);
        String group = lab.group("service");
        lab.send(SampleData.roundRobin(topic, 1, RECORDS));
        LongSupplier commit = () -> lab.groups().committed(group).getOrDefault(new TopicPartition(topic, 0), 0L);
        try (Watched consumer = new Watched(GroupFixtures.config(lab, group, Map.of()), loop, commit)) {
            consumer.subscribe(List.of(topic));
            loop.run(consumer, record -> {
                Feedback.require(record.offset() < expected, "Offset %d was started after stop().", record.offset());
                if (++consumer.handled == expected && expected < RECORDS) {
                    consumer.stopLoop();
                }
            });
            consumer.emptyPolls.requireNoEarlyStop(consumer.handled, expected);
            Feedback.require(consumer.stopped, "run returned before stop() was called.");
            Feedback.require(
                    !consumer.commitInDoubt,
                    "The wakeup cut your last commitSync short, so you cannot know that the broker took it.");
            Feedback.require(
                    consumer.closed,
                    "run returned with the consumer open, so the group must wait for its session to end.");
        }
        long committed = commit.getAsLong();
        Feedback.require(
                committed <= expected, "Offsets %d-%d were committed but never handled.", expected, committed - 1);
        Feedback.require(
                committed == expected,
                "Offsets %d-%d were handled but not committed, so the next member repeats them.",
                committed,
                expected - 1);
    }

    private static final class Watched extends KafkaConsumer<String, String> {
        private final Loop loop;
        private final LongSupplier committed;
        private final EmptyPolls emptyPolls = new EmptyPolls();
        private volatile boolean woken;
        private volatile boolean closed;
        private boolean commitInDoubt;
        private boolean stopped;
        private int handled;
        private int idlePolls;

        Watched(Map<String, Object> config, Loop loop, LongSupplier committed) {
            super(config);
            this.loop = loop;
            this.committed = committed;
        }

        void stopLoop() {
            stopped = true;
            GroupFixtures.onAnotherThread("stop() to return", () -> {
                loop.stop();
                return true;
            });
        }

        @Override
        public ConsumerRecords<String, String> poll(Duration timeout) {
            if (stopped) {
                return super.poll(timeout);
            }
            if (handled < RECORDS) {
                return emptyPolls.before(() -> super.poll(timeout));
            }
            if (committed.getAsLong() < RECORDS) {
                Feedback.require(
                        ++idlePolls <= MOST_POLLS_BEFORE_A_COMMIT,
                        "All %d records were handled two seconds ago, and are still not committed.%n"
                                + "A killed process never reaches its shutdown code, so commit as you go.",
                        RECORDS);
                return super.poll(IDLE_POLL);
            }
            stopLoop();
            Feedback.require(
                    woken || timeout.toMillis() <= 1000,
                    "stop() came during an idle poll, which would go on for %d s.",
                    timeout.toSeconds());
            return super.poll(timeout);
        }

        @Override
        public void commitSync() {
            commit(super::commitSync);
        }

        @Override
        public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets) {
            commit(() -> super.commitSync(offsets));
        }

        /** A commit that is woken has usually been sent, so the broker's offsets alone would not show the mistake. */
        private void commit(Runnable call) {
            commitInDoubt = true;
            call.run();
            commitInDoubt = false;
        }

        @Override
        public void wakeup() {
            woken = true;
            super.wakeup();
        }

        @Override
        public void close() {
            close(CloseOptions.timeout(Duration.ofSeconds(5)));
        }

        @Override
        public void close(CloseOptions options) {
            closed = true;
            super.close(options);
        }
    }
}
