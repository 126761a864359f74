package kafkalab.pool;

import static kafkalab.pool.SteppedPool.P0;
import static kafkalab.pool.SteppedPool.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import kafkalab.pool.PoolState.Status;
import kafkalab.pool.internal.polling.PoolMonitor;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** What the pool says about itself, and what it does when it cannot be sure of its partitions. */
class StateTest {
    private final Gates gates = new Gates();

    @Test
    void aMemberThatHearsNothingStartsAndCommitsNothingUntilItDoes() {
        Map<String, Object> config = Map.of("group.id", "g", "session.timeout.ms", 45_000);
        try (SteppedPool pool = new SteppedPool(settings(config, new StringDeserializer()), gates)) {
            pool.add("a", 0, 1);
            pool.turnUntil("0 runs", () -> gates.started.contains(0L));
            assertThat(status(pool)).isEqualTo(Status.RUNNING);

            pool.consumer.answersHeartbeats = false;
            pool.advance(Duration.ofSeconds(41));
            assertThat(status(pool)).as("with no turn of the poll thread").isEqualTo(Status.CUT_OFF);
            gates.open(0, 1);
            pool.awaitIdleWorkers();
            pool.turnUntilFinished(1);
            assertThat(gates.started).containsExactly(0L);
            assertThat(pool.committed().offset()).isZero();

            pool.consumer.answersHeartbeats = true;
            pool.turnUntil("both are committed", () -> pool.committed().offset() == 2);
            assertThat(status(pool)).isEqualTo(Status.RUNNING);
        }
    }

    @Test
    void workersThatAllHangAreAWarningThatNamesTheOldestRecord() {
        var logger = (Logger) LoggerFactory.getLogger(PoolMonitor.class);
        List<String> warnings = new CopyOnWriteArrayList<>();
        var appender = new AppenderBase<ILoggingEvent>() {
            @Override
            protected void append(ILoggingEvent event) {
                warnings.add(event.getLevel() + " " + event.getFormattedMessage());
            }
        };
        appender.start();
        logger.addAppender(appender);
        try (SteppedPool pool = new SteppedPool(settings(), gates)) {
            pool.add(null, 77, 78, 79, 80, 81);
            pool.turnUntil("the stall", () -> status(pool) == Status.STALLED);
            assertThat(warnings).anyMatch(line -> line.startsWith("WARN") && line.contains("offset 77 of orders-0"));

            gates.open(77, 78, 79, 80, 81);
            pool.turnUntilFinished(5);
            assertThat(status(pool)).isEqualTo(Status.RUNNING);
        } finally {
            logger.detachAppender(appender);
        }
    }

    @Test
    void aHungRecordIsAStallOnlyOnceItsPartitionCannotGoOn() {
        try (SteppedPool pool = new SteppedPool(settings().maxWindow(3), gates)) {
            pool.add("a", 0);
            IntStream.range(0, 30).forEach(second -> pool.turn());
            assertThat(status(pool)).isEqualTo(Status.RUNNING);

            pool.add("a", 1, 2);
            pool.turnUntil("the stall", () -> status(pool) == Status.STALLED);
            assertThat(pool.handler.state().reason()).contains("offset 0 of orders-0");
        }
    }

    @Test
    void recordsThatCannotBeShownToBeOfTheirLogAreNotStarted() {
        try (SteppedPool pool = new SteppedPool(settings(), record -> {})) {
            Uuid id = pool.topics.id;
            pool.topics.id = null;
            pool.turnUntil("the topic is missed", () -> status(pool) == Status.TOPIC_MISSING);
            pool.topics.answers = false;
            pool.add("a", 0);
            assertThat(pool.turn().unfinished()).isZero();
            assertThat(status(pool)).isEqualTo(Status.CUT_OFF);
            assertThat(pool.consumer.position(P0)).isZero();

            pool.topics.id = id;
            pool.topics.answers = true;
            pool.add("a", 0);
            pool.turnUntilFinished(1);
            assertThat(status(pool)).isEqualTo(Status.RUNNING);
        }
    }

    @Test
    void aPartitionWithNoLeaderIsNamed() {
        try (SteppedPool pool = new SteppedPool(settings(), record -> {})) {
            pool.topics.leader = null;
            pool.add("a", 0);

            pool.turnUntil("the state", () -> status(pool) == Status.CUT_OFF);
            assertThat(pool.handler.state().reason()).contains("no leader: [orders-0]");
        }
    }

    @Test
    void aClosedPoolCompletesItsTermination() throws InterruptedException {
        try (SteppedPool pool = new SteppedPool(settings(), gates)) {
            pool.handler.termination().cancel(true);
            CompletableFuture<Void> termination = pool.handler.termination();
            pool.handler.close();
            assertThat(status(pool)).isEqualTo(Status.CLOSING);
            assertThat(termination).isNotDone();

            pool.runToTheEnd();
            assertThat(status(pool)).isEqualTo(Status.CLOSED);
            assertThat(termination).isCompleted();
        }
    }

    @Test
    void aFailedPoolSaysWhy() {
        try (SteppedPool pool = new SteppedPool(settings(), gates)) {
            KafkaException failure = new TopicAuthorizationException("no access");
            pool.consumer.setPollException(failure);

            assertThatThrownBy(pool::runToTheEnd).isSameAs(failure);
            assertThat(pool.handler.state()).hasToString("FAILED: " + failure);
            assertThatThrownBy(pool.handler.termination()::join).hasCause(failure);
        }
    }

    private static Status status(SteppedPool pool) {
        return pool.handler.state().status();
    }
}
