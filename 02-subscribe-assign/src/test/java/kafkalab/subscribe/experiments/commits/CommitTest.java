package kafkalab.subscribe.experiments.commits;

import static kafkalab.support.Polling.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import kafkalab.support.history.Problem;
import kafkalab.support.history.Verdict;
import kafkalab.support.junit.BothProtocols;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

@LabTest
class CommitTest {
    @BothProtocols
    @Claim("autocommit-on-poll")
    void autoCommitLosesOnCloseAndRepeatsWhenNoCommitCame(GroupMode mode, Lab lab) {
        var seen = Narrated.run(
                new AutoCommit(mode), lab, "6 lost, 0 repeated. Gone between commits: 0 lost, 10 repeated");

        assertThat(seen.closedMidBatch().lost()).containsExactly(4L, 5L, 6L, 7L, 8L, 9L);
        assertThat(seen.closedMidBatch().successorRead()).isEmpty();
        assertThat(seen.leftBetweenCommits().successorRead()).containsExactly(0L, 1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L, 9L);
    }

    @BothProtocols
    @Claim("autocommit-on-poll")
    void autoCommitHappensInPollAndNotOnATimerOfItsOwn(GroupMode mode, Lab lab) {
        var partition = new TopicPartition(lab.topic("orders", 1), 0);
        String group = lab.group("auto");
        lab.send(SampleData.roundRobin(partition.topic(), 1, 10));
        Duration interval = Duration.ofMillis(50);
        Map<String, Object> config = lab.consumerSettings()
                .mode(mode)
                .group(group)
                .with(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, true)
                .with(ConsumerConfig.AUTO_COMMIT_INTERVAL_MS_CONFIG, (int) interval.toMillis())
                .toMap();
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            consumer.subscribe(List.of(partition.topic()));
            assertThat(Polling.nextBatch(() -> consumer.poll(TIMEOUT))).hasSize(10);

            Deadline.pause(interval.multipliedBy(4)); // A slow handler.
            assertThat(lab.groups().committed(group)).doesNotContainEntry(partition, 10L);

            Polling.until(
                    "an automatic commit",
                    () -> lab.groups().committed(group).containsValue(10L),
                    () -> consumer.poll(TIMEOUT));
        }
    }

    @BothProtocols
    @Claim("autocommit-on-poll")
    void autoCommitDoesNotWaitForItsIntervalAtARebalance(GroupMode mode, Lab lab) {
        String orders = lab.topic("orders", 1);
        String group = lab.group("auto");
        lab.send(SampleData.roundRobin(orders, 1, 10));
        Map<String, Object> config = lab.consumerSettings()
                .mode(mode)
                .group(group)
                .with(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, true)
                .with(ConsumerConfig.AUTO_COMMIT_INTERVAL_MS_CONFIG, Integer.MAX_VALUE)
                .toMap();
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            consumer.subscribe(List.of(orders));
            assertThat(Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT))).hasSize(10);
            assertThat(lab.groups().committed(group)).doesNotContainValue(10L);

            consumer.subscribe(List.of(orders, lab.topic("refunds", 1)));
            Polling.until("the rebalance", () -> consumer.assignment().size() == 2, () -> consumer.poll(TIMEOUT));

            assertThat(lab.groups().committed(group)).containsEntry(new TopicPartition(orders, 0), 10L);
        }
    }

    @BothProtocols
    @Claim({"read-once-per-group", "benefit-recoverability"})
    void committingFirstLosesAndCommittingLastRepeats(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new SyncCommit(mode), lab, "Before: 6 lost, 0 repeated. After: 0 lost, 4 repeated");

        assertThat(seen.before().lost()).containsExactly(4L, 5L, 6L, 7L, 8L, 9L);
        assertThat(seen.after().verdict()).isEqualTo(new Verdict(List.of(), 10, 4));
    }

    @BothProtocols
    void retryingAnOldCommitMovesTheGroupBackwards(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new AsyncCommit(mode), lab, "With the retry: 0 lost, 5 repeated");

        assertThat(seen.retried().verdict().offsets(Problem.Kind.COMMITTED_BACKWARDS))
                .containsExactly(5L);
        assertThat(seen.retried().successorRead()).containsExactly(5L, 6L, 7L, 8L, 9L);
        assertThat(seen.notRetried().verdict()).isEqualTo(new Verdict(List.of(), 10, 0));
    }
}
