package kafkalab.pool;

import static kafkalab.pool.SteppedPool.producer;
import static kafkalab.pool.SteppedPool.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import kafkalab.pool.PoolState.Status;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When a failure makes a dead letter, and when the pool waits. A turn is a second, so these outages are long. */
class OutageTest {
    private final MockProducer<byte[], byte[]> letters = producer(true);
    private final AtomicInteger calls = new AtomicInteger();
    private volatile LongPredicate fails = offset -> true;
    private final RecordHandler<String, String> service = record -> {
        calls.incrementAndGet();
        if (fails.test(record.offset())) {
            throw new IOException("warehouse is down");
        }
    };

    @ParameterizedTest(name = "{0} keys")
    @ValueSource(ints = {2, 10, 2000})
    void anOutageMakesNoDeadLetterAndFewCallsAndEndsByItself(int keys) {
        try (SteppedPool pool = new SteppedPool(settings(), letters, service)) {
            pool.fill(2000, keys);
            pool.pass(300);

            assertThat(pool.handler.state().status()).isEqualTo(Status.OUTAGE);
            assertThat(pool.handler.state().reason()).contains("warehouse is down");
            assertThat(calls.get()).as("a probe a second, and the first few").isBetween(100, 350);
            assertThat(pool.committed().offset()).isZero();

            fails = offset -> false;
            pool.pass(5);
            assertThat(pool.handler.state().status()).isEqualTo(Status.RUNNING);
            assertThat(pool.turnUntilFinished(2000).deadLetters()).isZero();
            assertThat(pool.handler.snapshot().failures()).isEqualTo(calls.get() - 2000);
        }
    }

    /** Nothing tells the first record from a bad one. The second is what shows the outage. */
    @ParameterizedTest(name = "{0} keys, {1} attempts")
    @CsvSource({"1, 10", "1, 1", "500, 1"})
    void whereTheFirstFailureLooksLikeABadRecordAnOutageCostsOnlyThatOne(int keys, int attempts) {
        try (SteppedPool pool = new SteppedPool(settings().maxAttempts(attempts), letters, service)) {
            pool.fill(500, keys);
            pool.pass(300);
            fails = offset -> false;

            assertThat(pool.turnUntilFinished(500).deadLetters()).isEqualTo(1);
        }
    }

    @Test
    void callsThatBeganBeforeAnOutageAndSucceedInItProveNothing() {
        Gates gates = new Gates();
        try (SteppedPool pool = new SteppedPool(settings(), letters, record -> {
            if (record.offset() == 0) {
                gates.handle(record);
            } else {
                service.handle(record);
            }
        })) {
            pool.add("a", 0);
            pool.turnUntil("0 runs", () -> gates.started.contains(0L));
            pool.add(null, 1, 2, 3);
            pool.turnUntil("three fail", () -> pool.handler.snapshot().failures() >= 3);
            gates.open(0);
            pool.turnUntilFinished(1);

            pool.pass(100);
            assertThat(letters.history()).isEmpty();
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"one in twenty, 20, 1", "every other, 2, 1", "a run of 300, 1000, 300"})
    void badRecordsAmongGoodOnesBecomeDeadLetters(String name, int period, int badInEach) {
        fails = offset -> offset % period < badInEach;
        try (SteppedPool pool = new SteppedPool(settings().workers(1), letters, service)) {
            pool.fill(1000, 1000);
            pool.turnUntil(
                    "each is tried",
                    () -> pool.handler.snapshot().finished()
                                    + pool.handler.snapshot().retrying()
                            == 1000);
            pool.add("last", 1000 + badInEach);

            assertThat(pool.turnUntilFinished(1001).deadLetters()).isEqualTo(1000L / period * badInEach);
        }
    }

    @Test
    void aBadLastRecordDoesNotHoldTheBadOnesBeforeIt() {
        fails = offset -> offset % 4 == 0;
        try (SteppedPool pool = new SteppedPool(settings().workers(1), letters, service)) {
            pool.fill(13, 13);

            assertThat(pool.turnUntilFinished(13).deadLetters()).isEqualTo(4);
            assertThat(calls).hasValue(9 + 4 * 10);
        }
    }

    @Test
    void twoBadRecordsThatNothingFollowsWaitForTheNextGoodOne() {
        fails = offset -> offset < 2;
        try (SteppedPool pool = new SteppedPool(settings(), letters, service)) {
            pool.fill(2, 2);
            pool.pass(100);
            assertThat(letters.history()).isEmpty();

            pool.add("good", 2);
            assertThat(pool.turnUntilFinished(3).deadLetters()).isEqualTo(2);
        }
    }

    @Test
    void oneSuccessInAnOutageDoesNotTurnTheOtherKeysIntoDeadLetters() {
        try (SteppedPool pool = new SteppedPool(settings(), letters, service)) {
            pool.fill(120, 12);
            pool.pass(5);
            fails = offset -> offset != 3;
            pool.turnUntilFinished(1);
            pool.pass(300);

            assertThat(letters.history()).isEmpty();
        }
    }

    /** With 8 calls in flight, the records that start after a bad one are always still running when the next fails. */
    @Test
    void quickFailuresAmongSlowSuccessesAreNoOutage() {
        Gates gates = new Gates();
        fails = offset -> offset % 2 == 0;
        try (SteppedPool pool = new SteppedPool(
                settings().workers(8).retryBackoff(Duration.ofHours(1), Duration.ofHours(1)), letters, record -> {
                    service.handle(record);
                    gates.handle(record);
                })) {
            pool.fill(200, 200);
            for (int done = 0; done < 50; done++) {
                int started = 8 + done;
                SteppedPool.waitUntil("every worker to be busy", () -> {
                    pool.advance(Duration.ofMillis(1));
                    pool.handler.turn();
                    return gates.started.size() == started;
                });
                pool.advance(Duration.ofMillis(200));
                pool.handler.turn();
                assertThat(pool.handler.state().status()).isNotEqualTo(Status.OUTAGE);
                gates.open(gates.started.get(done));
            }
        }
    }

    @Test
    void badRecordsAtTheStartOfAFullWindowDoNotStopTheirPartitionForGood() {
        fails = offset -> offset < 4;
        try (SteppedPool pool = new SteppedPool(settings().maxWindow(20), letters, service)) {
            pool.consumer.setMaxPollRecords(10);
            LongStream.range(0, 200).forEach(offset -> pool.add(offset < 4 ? "bad" + offset % 2 : null, offset));

            assertThat(pool.turnUntilFinished(200).deadLetters()).isEqualTo(4);
        }
    }

    @Test
    void withNoDeadLetterTopicAnOutageStopsThePoolWhenTheRetriesRunOut() {
        try (SteppedPool pool = new SteppedPool(settings(), service)) {
            pool.fill(2000, 2000);
            pool.pass(30);
            assertThat(pool.handler.state().status()).isEqualTo(Status.OUTAGE);
            pool.pass(15);

            assertThat(pool.handler.state().status()).isEqualTo(Status.FAILED);
            assertThat(pool.handler.state().reason()).contains("attempt 10, its last");
            assertThat(calls.get()).isLessThan(1000);
        }
    }

    @Test
    void aPolicyThatSaysToRetryOutlastsMaxAttempts() {
        var waits = settings().maxAttempts(2).onFailure((record, cause, attempt) -> FailureAction.RETRY);
        try (SteppedPool pool = new SteppedPool(waits, service)) {
            pool.add("a", 0);
            pool.turnUntil("20 attempts", () -> calls.get() >= 20);
            fails = offset -> false;

            pool.turnUntilFinished(1);
            assertThat(pool.committed().offset()).isEqualTo(1);
        }
    }

    @Test
    void aPolicyThatKnowsTheRecordsAreBadHasEachTriedOnceThoughAllFail() {
        List<String> asked = new CopyOnWriteArrayList<>();
        var declines = settings().onFailure((record, cause, attempt) -> {
            asked.add(record.value() + ", " + cause.getMessage() + ", " + attempt);
            return FailureAction.DEAD_LETTER;
        });
        try (SteppedPool pool = new SteppedPool(declines, letters, service)) {
            pool.fill(100, 100);

            assertThat(pool.turnUntilFinished(100).deadLetters()).isEqualTo(100);
            assertThat(asked).hasSize(100).containsOnly("value, warehouse is down, 1");
        }
    }

    static Stream<Arguments> policiesThatStop() {
        FailurePolicy<String, String> stops = (record, cause, attempt) -> FailureAction.STOP;
        FailurePolicy<String, String> throwing = (record, cause, attempt) -> FailureAction.valueOf("NO_SUCH");
        FailurePolicy<String, String> givesUp = (record, cause, attempt) -> FailureAction.DEAD_LETTER;
        return Stream.of(
                Arguments.of("said to stop", stops),
                Arguments.of("and so did onFailure", throwing),
                Arguments.of("no deadLetterTopic is set", givesUp));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("policiesThatStop")
    void aPolicyCanStopThePoolButNotSkipARecord(String reason, FailurePolicy<String, String> policy) {
        try (SteppedPool pool = new SteppedPool(settings().onFailure(policy), service)) {
            pool.add("a", 7);

            assertThatThrownBy(pool::runToTheEnd).hasMessageContainingAll("Offset 7", reason);
            assertThat(pool.committed().offset()).isEqualTo(7);
            assertThat(calls).hasValue(1);
        }
    }

    @Test
    void aDeadLetterWaitsForAClusterThatIsAway() {
        MockProducer<byte[], byte[]> slow = producer(false);
        try (SteppedPool pool = new SteppedPool(settings().maxAttempts(1), slow, service)) {
            pool.add("a", 0);
            pool.turnUntil("the first letter", () -> slow.errorNext(new TimeoutException("no broker")));
            assertThat(pool.committed().offset()).isZero();

            pool.turnUntil("the second letter", slow::completeNext);
            assertThat(pool.turnUntilFinished(1).deadLetters()).isEqualTo(1);
            assertThat(slow.history().get(1).headers().headers("dead-letter.offset"))
                    .hasSize(1);
        }
    }
}
