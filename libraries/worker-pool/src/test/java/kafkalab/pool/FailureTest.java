package kafkalab.pool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kafkalab.pool.SteppedPool.P0;
import static kafkalab.pool.SteppedPool.producer;
import static kafkalab.pool.SteppedPool.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import kafkalab.pool.internal.workers.RetryPolicy;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.junit.jupiter.api.Test;

class FailureTest {
    private static final Duration LONG = Duration.ofMinutes(1);

    private final List<Long> attempts = new CopyOnWriteArrayList<>();
    private final RecordHandler<String, String> failsAtOne = record -> {
        attempts.add(record.offset());
        if (record.offset() == 1) {
            throw new IOException("warehouse is down");
        }
    };

    @Test
    void aRetryHoldsItsKeyButNoWorker() {
        Duration day = Duration.ofDays(1);
        try (SteppedPool pool = new SteppedPool(settings().workers(1).retryBackoff(day, day), failsAtOne)) {
            pool.add("a", 1, 2);
            pool.add("b", 3);
            assertThat(pool.turnUntilFinished(1).retrying()).isEqualTo(1);
            assertThat(attempts).containsExactly(1L, 3L);

            pool.advance(day);
            pool.turnUntil("the second attempt", () -> attempts.size() == 3);
            assertThat(attempts).containsExactly(1L, 3L, 1L);
            assertThat(pool.committed().offset()).isEqualTo(1);
        }
    }

    @Test
    void backoffDoublesUpToItsMaximum() {
        RetryPolicy policy = new RetryPolicy(10, Duration.ofMillis(100), Duration.ofMillis(500));

        assertThat(IntStream.of(1, 2, 3, 4, Integer.MAX_VALUE)
                        .mapToObj(n -> policy.backoffAfter(n).toMillis()))
                .containsExactly(100L, 200L, 400L, 500L, 500L);
    }

    @Test
    void whenAttemptsRunOutThePoolStopsWithTheOffsetUncommitted() {
        try (SteppedPool pool = new SteppedPool(threeQuickAttempts(), failsAtOne)) {
            pool.add("a", 0, 1, 2);

            assertThatThrownBy(pool::runToTheEnd)
                    .isInstanceOfSatisfying(
                            RecordFailedException.class,
                            e -> assertThat(e)
                                    .returns(P0, RecordFailedException::topicPartition)
                                    .returns(1L, RecordFailedException::offset))
                    .hasMessageContainingAll(
                            "Offset 1 of orders-0", "attempt 3", "deadLetterTopic", "warehouse is down");
            assertThat(attempts).containsExactly(0L, 1L, 1L, 1L);
            assertThat(pool.committed().offset()).isEqualTo(1);
        }
    }

    @Test
    void aDeadLetterCountsAsFinishedOnlyOnceItIsAcknowledged() {
        MockProducer<byte[], byte[]> letters = producer(false);
        try (SteppedPool pool = new SteppedPool(threeQuickAttempts(), letters, failsAtOne)) {
            pool.add("a", 1, 2);
            pool.turnUntil("the letter is sent", () -> !letters.history().isEmpty());
            assertThat(pool.committed().offset()).isEqualTo(1);
            assertThat(attempts).containsExactly(1L, 1L, 1L);

            letters.completeNext();
            pool.turnUntilFinished(2);
            assertThat(pool.committed().offset()).isEqualTo(3);
        }
    }

    @Test
    void anUndecodableRecordIsDeadLetteredAtOnceWithItsOriginalBytes() {
        Deserializer<String> scribbles = (topic, bytes) -> {
            boolean isOrder = bytes[0] != '{';
            Arrays.fill(bytes, (byte) 0);
            if (!isOrder) {
                throw new SerializationException("not an order", new IOException("no closing brace"));
            }
            return "an order";
        };
        MockProducer<byte[], byte[]> letters = producer(true);
        try (SteppedPool pool = new SteppedPool(settings(scribbles), letters, failsAtOne)) {
            pool.add(P0, 4, "a", "{");
            pool.add(P0, 5, "a", null);
            pool.add(P0, 6, "a", "value");
            pool.turnUntilFinished(3);

            assertThat(attempts).as("a tombstone is not decoded").containsExactly(5L, 6L);
            assertThat(letters.history()).hasSize(1);
            ProducerRecord<byte[], byte[]> letter = letters.history().get(0);
            assertThat(letter.key()).asString(UTF_8).isEqualTo("a");
            assertThat(letter.value()).asString(UTF_8).isEqualTo("{");
            assertThat(letter.headers())
                    .map(header -> header.key() + "=" + new String(header.value(), UTF_8))
                    .containsExactly(
                            "dead-letter.topic=orders",
                            "dead-letter.partition=0",
                            "dead-letter.offset=4",
                            "dead-letter.timestamp=-1",
                            "dead-letter.attempts=1",
                            "dead-letter.exception=org.apache.kafka.common.errors.SerializationException",
                            "dead-letter.message=not an order",
                            "dead-letter.root-exception=java.io.IOException",
                            "dead-letter.root-message=no closing brace");
        }
    }

    @Test
    void anUndecodableRecordStopsAPoolThatHasNoDeadLetterTopic() {
        Deserializer<String> refuses = (topic, bytes) -> {
            throw new SerializationException("not an order");
        };
        assertStopsAtOne(new SteppedPool(settings(refuses), failsAtOne), "cannot be decoded");
    }

    @Test
    void anErrorFromADeserializerStopsThePoolDespiteADeadLetterTopic() {
        Deserializer<String> broken = (topic, bytes) -> {
            throw new NoClassDefFoundError("Order");
        };
        assertStopsAtOne(new SteppedPool(settings(broken), producer(true), failsAtOne), "NoClassDefFoundError");
    }

    @Test
    void anErrorFromTheHandlerStopsThePoolDespiteADeadLetterTopic() {
        RecordHandler<String, String> broken = record -> {
            throw new OutOfMemoryError("pretend");
        };
        assertStopsAtOne(new SteppedPool(settings(), producer(true), broken), "OutOfMemoryError");
    }

    @Test
    void aDeadLetterThatCannotBeWrittenStopsThePool() {
        MockProducer<byte[], byte[]> letters = producer(true);
        letters.sendException = new TopicAuthorizationException("no access");
        assertStopsAtOne(new SteppedPool(threeQuickAttempts(), letters, failsAtOne), "dead letter was not written");
    }

    @Test
    void aFailedPollStopsThePoolAfterItCommitsWhatIsFinished() {
        try (SteppedPool pool = new SteppedPool(settings().commitInterval(Duration.ofDays(3)), failsAtOne)) {
            pool.add("a", 0);
            pool.turnUntilFinished(1);
            pool.consumer.setPollException(new TopicAuthorizationException("no access"));

            assertThatThrownBy(pool::runToTheEnd).isInstanceOf(TopicAuthorizationException.class);
            assertThat(pool.committed().offset()).isEqualTo(1);
        }
    }

    @Test
    void anInterruptThatOneRecordLeavesBehindDoesNotReachTheNext() {
        List<Boolean> interrupted = new CopyOnWriteArrayList<>();
        try (SteppedPool pool = new SteppedPool(settings().workers(1), record -> {
            interrupted.add(Thread.currentThread().isInterrupted());
            Thread.currentThread().interrupt();
        })) {
            pool.add("a", 0, 1);
            pool.turnUntilFinished(2);

            assertThat(interrupted).containsExactly(false, false);
        }
    }

    @Test
    void deserializersRunOnThePollThreadAlone() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        Deserializer<String> watched = (topic, bytes) -> String.valueOf(threads.add(Thread.currentThread()));
        try (SteppedPool pool = new SteppedPool(settings(watched), record -> {})) {
            pool.add(null, 0, 1, 2);
            pool.turnUntilFinished(3);

            assertThat(threads).containsExactly(Thread.currentThread());
        }
    }

    private static PoolBuilder<String, String> threeQuickAttempts() {
        return settings()
                .maxAttempts(3)
                .retryBackoff(Duration.ZERO, Duration.ZERO)
                .drainTimeout(LONG);
    }

    private static void assertStopsAtOne(SteppedPool pool, String reason) {
        try (pool) {
            pool.add("a", 1, 2);

            assertThatThrownBy(pool::runToTheEnd)
                    .isInstanceOf(RecordFailedException.class)
                    .hasMessageContainingAll("Offset 1 of orders-0", reason);
            assertThat(pool.committed().offset()).isEqualTo(1);
        }
    }
}
