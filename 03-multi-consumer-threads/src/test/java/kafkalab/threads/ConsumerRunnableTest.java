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
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.Test;

/** Orders of events that a broker does not produce on demand. The loop runs on the test's thread. */
class ConsumerRunnableTest {
    private static final TopicPartition PARTITION = new TopicPartition("orders", 0);

    private final Script consumer = new Script();
    private Duration elapsed = Duration.ZERO;

    @Test
    void aCommitThatTimesOutIsSentAgain() {
        consumer.refusals.add(new TimeoutException());

        run(record -> {});

        assertThat(consumer.commits).containsExactly(3L);
    }

    @Test
    void aCommitThatMeetsARebalanceIsSentAgainOnRevoke() {
        consumer.refusals.add(new RebalanceInProgressException());
        consumer.schedulePollTask(() -> consumer.listener.onPartitionsRevoked(List.of(PARTITION)));

        run(record -> {});

        assertThat(consumer.commits).containsExactly(3L);
    }

    @Test
    void nothingIsCommittedForALostPartition() {
        consumer.refusals.add(new TimeoutException());
        consumer.schedulePollTask(() -> consumer.listener.onPartitionsLost(List.of(PARTITION)));

        run(record -> {});

        assertThat(consumer.commits).isEmpty();
    }

    @Test
    void anEvictedMemberDropsItsOffsetsAndPollsOn() {
        consumer.refusals.add(new CommitFailedException());
        consumer.schedulePollTask(() -> consumer.listener.onPartitionsLost(List.of(PARTITION)));

        run(record -> {});

        assertThat(consumer.commits).isEmpty();
    }

    @Test
    void aCommitRefusedForAStaleEpochIsSentAgainOnRevoke() {
        consumer.refusals.add(new CommitFailedException("OffsetCommit failed with stale member epoch."));
        consumer.schedulePollTask(() -> consumer.listener.onPartitionsRevoked(List.of(PARTITION)));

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
                .hasMessage("The handler failed at offset 2 of orders-0")
                .hasRootCauseMessage("the database is down")
                .hasSuppressedException(refusal);
        assertThat(consumer.closed()).isTrue();
    }

    private void run(RecordHandler<String, String> handler) {
        var loop = new ConsumerRunnable<>(consumer, List.of("orders"), handler, null, () -> elapsed.toNanos());
        consumer.schedulePollTask(loop::stop);
        loop.run();
    }

    /** Its first poll returns offsets 0 to 2. Its first commits throw the refusals. */
    private static final class Script extends MockConsumer<String, String> {
        final Queue<RuntimeException> refusals = new ArrayDeque<>();
        final List<Long> commits = new ArrayList<>();
        ConsumerRebalanceListener listener;

        Script() {
            super("earliest");
            schedulePollTask(() -> {
                rebalance(List.of(PARTITION));
                updateBeginningOffsets(Map.of(PARTITION, 0L));
                for (long offset = 0; offset < 3; offset++) {
                    addRecord(new ConsumerRecord<>("orders", 0, offset, "key", "value"));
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
            commits.add(offsets.get(PARTITION).offset());
        }
    }
}
