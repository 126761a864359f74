package kafkalab.pool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kafkalab.pool.SteppedPool.P0;
import static kafkalab.pool.SteppedPool.producer;
import static kafkalab.pool.SteppedPool.settings;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.ConnectException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import kafkalab.pool.PoolState.Status;
import kafkalab.support.Deadline;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A deserializer can fail for a bad record, or because its registry is away. A turn is a second. */
class UndecodableTest {
    private final MockProducer<byte[], byte[]> letters = producer(true);

    @Test
    void aDeserializerThatHangsOnAWorkerDoesNotHoldThePollThread() {
        CountDownLatch registry = new CountDownLatch(1);
        AtomicInteger decodings = new AtomicInteger();
        Deserializer<String> values = (topic, bytes) -> {
            if (decodings.incrementAndGet() == 1) {
                throw new IllegalStateException("503");
            }
            Deadline.await("the registry", registry);
            return "decoded";
        };
        try (SteppedPool pool = new SteppedPool(settings(values), letters, record -> {})) {
            pool.add("a", 0);
            pool.turnUntil("a worker to decode it again", () -> decodings.get() == 2);
            pool.add("b", 1);

            assertThat(pool.turn().unfinished()).isEqualTo(2);
            registry.countDown();
            assertThat(pool.turnUntilFinished(2).failures()).isZero();
        }
    }

    @Test
    void anUndecodableLastRecordBecomesADeadLetterAtOnceButNotTheOneAfterIt() {
        try (SteppedPool pool = new SteppedPool(
                settings((topic, bytes) -> "" + Integer.parseInt(new String(bytes, UTF_8))), letters, record -> {})) {
            pool.add(P0, 0, "a", "1");
            pool.add(P0, 1, "a", "one");
            assertThat(pool.turnUntilFinished(2).failures()).isEqualTo(1);

            pool.add(P0, 2, "a", "two");
            pool.pass(100);
            assertThat(letters.history()).hasSize(1);

            pool.add(P0, 3, "a", "3");
            assertThat(pool.turnUntilFinished(4).deadLetters()).isEqualTo(2);
        }
    }

    static Stream<Arguments> registries() {
        RuntimeException refused = new SerializationException("no schema", new ConnectException("refused"));
        return Stream.of(
                Arguments.of("from the start", 0, false, new IllegalStateException("503")),
                Arguments.of("after some records", 10, false, new IllegalStateException("503")),
                Arguments.of("with the old schema in its cache", 10, true, refused),
                Arguments.of("with a cache, and no telling exception", 10, true, new IllegalStateException("503")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("registries")
    void aDeserializerWhoseRegistryIsAwayMakesNoDeadLetter(
            String name, int before, boolean caches, RuntimeException failure) {
        AtomicBoolean away = new AtomicBoolean();
        Deserializer<String> values = (topic, bytes) -> {
            String value = new String(bytes, UTF_8);
            if (away.get() && !(caches && value.equals("value"))) {
                throw failure;
            }
            return value;
        };
        try (SteppedPool pool = new SteppedPool(settings(values), letters, record -> {})) {
            pool.fill(before, 10);
            pool.turnUntilFinished(before);
            away.set(true);
            LongStream.range(before, 500).forEach(offset -> pool.add(P0, offset, "key" + offset % 50, "new"));
            pool.pass(100);
            assertThat(pool.handler.state().status()).isEqualTo(Status.OUTAGE);
            away.set(false);

            assertThat(pool.turnUntilFinished(500).deadLetters()).isZero();
        }
    }

    @Test
    void thePolicyHearsOfADeserializersFailureAndGetsItsOwnException() {
        RuntimeException failure = new IllegalStateException("503");
        AtomicBoolean away = new AtomicBoolean(true);
        List<String> asked = new CopyOnWriteArrayList<>();
        var waits = settings((topic, bytes) -> {
                    if (away.get()) {
                        throw failure;
                    }
                    return "decoded";
                })
                .onFailure((record, cause, attempt) -> {
                    asked.add(record.offset() + " " + record.value() + " " + cause.equals(failure));
                    away.set(false);
                    return FailureAction.RETRY;
                });
        try (SteppedPool pool = new SteppedPool(waits, record -> asked.add(record.value()))) {
            pool.add("a", 3);
            pool.turnUntilFinished(1);

            assertThat(asked).containsExactly("3 null true", "decoded");
        }
    }
}
