package kafkalab.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;
import kafkalab.support.Lab;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnreleasedInstanceIdException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Orders of events that a broker does not produce on demand. The loop runs on the test's thread. */
@LabTest
class ConsumerRunnableTest {
    private final Script consumer = new Script();
    private final List<Long> handled = new ArrayList<>();
    private Duration elapsed = Duration.ZERO;
    private Lab lab;
    private TopicPartition partition;

    /** The consumer is a script, but the topic's id comes from the broker. */
    @BeforeEach
    void createTheTopic(Lab theLab) {
        lab = theLab;
        partition = new TopicPartition(lab.topic("orders", 1), 0);
    }

    @Test
    void aCommitThatTimesOutIsSentAgain() {
        consumer.refusals.add(new TimeoutException());

        run(record -> {});

        assertThat(consumer.commits).containsExactly(3L);
    }

    @Test
    void aCommitThatMeetsARebalanceIsSentAgainOnRevoke() {
        consumer.refusals.add(new RebalanceInProgressException());
        consumer.schedulePollTask(() -> consumer.listener.onPartitionsRevoked(List.of(partition)));

        run(record -> {});

        assertThat(consumer.commits).containsExactly(3L);
    }

    @Test
    void nothingIsCommittedForALostPartition() {
        consumer.refusals.add(new TimeoutException());
        consumer.schedulePollTask(() -> consumer.listener.onPartitionsLost(List.of(partition)));

        run(record -> {});

        assertThat(consumer.commits).isEmpty();
    }

    @Test
    void anEvictedMemberDropsItsOffsetsAndPollsOn() {
        consumer.refusals.add(new CommitFailedException());
        consumer.schedulePollTask(() -> consumer.listener.onPartitionsLost(List.of(partition)));

        run(record -> {});

        assertThat(consumer.commits).isEmpty();
    }

    @Test
    void aCommitRefusedForAStaleEpochIsSentAgainOnRevoke() {
        consumer.refusals.add(new CommitFailedException("OffsetCommit failed with stale member epoch."));
        consumer.schedulePollTask(() -> consumer.listener.onPartitionsRevoked(List.of(partition)));

        run(record -> {});

        assertThat(consumer.commits).containsExactly(3L);
    }

    @Test
    void aCommitThatCanNeverSucceedEndsTheLoop() {
        consumer.refusals.add(new GroupAuthorizationException("not allowed"));

        assertThatThrownBy(() -> run(record -> {})).isInstanceOf(GroupAuthorizationException.class);
        assertThat(consumer.closed()).isTrue();
    }

    @Test
    void aLongBatchIsCommittedOnTheWay() {
        run(record -> elapsed = elapsed.plusMillis(600));

        assertThat(consumer.commits).containsExactly(2L, 3L);
    }

    @Test
    void aFailureToCommitDoesNotHideTheHandlersFailure() {
        RuntimeException refusal = new GroupAuthorizationException("not allowed");

        assertThatThrownBy(() -> run(record -> {
                    if (record.offset() == 2) {
                        consumer.refusals.add(refusal);
                        throw new IllegalStateException("the database is down");
                    }
                }))
                .hasMessage("The handler failed at offset 2 of " + partition)
                .hasRootCauseMessage("the database is down")
                .hasSuppressedException(refusal);
        assertThat(consumer.closed()).isTrue();
    }

    @Test
    void afterACommitFailsInALongBatchTheRestIsPutBack() {
        consumer.refusals.add(new TimeoutException());
        List<Long> positions = new ArrayList<>();
        consumer.schedulePollTask(() -> positions.add(consumer.position(partition)));

        run(this::takeTwoSeconds);

        assertThat(handled).containsExactly(0L);
        assertThat(positions).containsExactly(1L);
        assertThat(consumer.commits).containsExactly(1L);
    }

    @Test
    void aRebalanceThatDelaysACommitDoesNotStopTheWork() {
        consumer.refusals.add(new RebalanceInProgressException());

        run(this::takeTwoSeconds);

        assertThat(handled).containsExactly(0L, 1L, 2L);
    }

    private void takeTwoSeconds(ConsumerRecord<String, String> record) {
        handled.add(record.offset());
        elapsed = elapsed.plusSeconds(2);
    }

    @Test
    void theWaitForAnInstanceIdEndsIfItsHolderLives() {
        List<MockConsumer<String, String>> tried = new ArrayList<>();
        var loop = member(
                config -> {
                    var refused = new MockConsumer<String, String>("earliest");
                    refused.schedulePollTask(() -> elapsed = elapsed.plusSeconds(70));
                    refused.setPollException(new UnreleasedInstanceIdException("host-1 is taken"));
                    tried.add(refused);
                    return refused;
                },
                record -> {});

        assertThatThrownBy(loop::run)
                .hasMessageContaining("Is a second process running with it?")
                .hasRootCauseMessage("host-1 is taken");
        assertThat(tried).hasSize(2).allMatch(MockConsumer::closed);
    }

    private void run(RecordHandler<String, String> handler) {
        var loop = member(config -> consumer, handler);
        consumer.schedulePollTask(loop::stop);
        loop.run();
    }

    private ConsumerRunnable<String, String> member(
            Function<Map<String, Object>, Consumer<String, String>> consumers, RecordHandler<String, String> handler) {
        Map<String, Object> config =
                lab.consumerSettings().group(lab.group("script")).toMap();
        return new ConsumerRunnable<>(
                config, consumers, List.of(partition.topic()), handler, null, () -> elapsed.toNanos());
    }

    /** Its first poll returns offsets 0 to 2. Its first commits throw the refusals. */
    private final class Script extends MockConsumer<String, String> {
        final Queue<RuntimeException> refusals = new ArrayDeque<>();
        final List<Long> commits = new ArrayList<>();
        ConsumerRebalanceListener listener;

        Script() {
            super("earliest");
            schedulePollTask(() -> {
                rebalance(List.of(partition));
                updateBeginningOffsets(Map.of(partition, 0L));
                for (long offset = 0; offset < 3; offset++) {
                    addRecord(new ConsumerRecord<>(partition.topic(), 0, offset, "key", "value"));
                }
            });
        }

        @Override
        public void subscribe(Collection<String> topics, ConsumerRebalanceListener rebalances) {
            listener = rebalances;
            super.subscribe(topics, rebalances);
        }

        @Override
        public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets, Duration timeout) {
            if (!refusals.isEmpty()) {
                throw refusals.remove();
            }
            commits.add(offsets.get(partition).offset());
        }
    }
}
