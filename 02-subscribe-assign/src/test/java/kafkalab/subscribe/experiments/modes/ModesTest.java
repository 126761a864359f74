package kafkalab.subscribe.experiments.modes;

import static kafkalab.support.Polling.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import kafkalab.support.Topics;
import kafkalab.support.junit.BothProtocols;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import org.apache.kafka.clients.consumer.KafkaConsumer;

@LabTest
class ModesTest {
    private static final String NOTHING_TO_POLL = "Consumer is not subscribed to any topics or assigned any partitions";

    @BothProtocols
    @Claim({"unsubscribe-all-modes", "empty-subscribe-unsubscribes", "empty-assign-unsubscribes", "poll-unsubscribed"})
    void eachWayToUnsubscribeUndoesEachMode(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new Unsubscribe(mode), lab, "9 of 9 pairs");

        assertThat(seen.attempts())
                .extracting(attempt -> attempt.poll().toString())
                .containsOnly("IllegalStateException: " + NOTHING_TO_POLL);
    }

    @BothProtocols
    @Claim({"unsubscribe-all-modes", "empty-subscribe-unsubscribes", "empty-assign-unsubscribes"})
    void eachWayToUnsubscribeLeavesTheGroup(GroupMode mode, Lab lab) {
        String topic = lab.topic("orders", 1);
        String group = lab.group("shop");
        Map<String, Object> config =
                lab.consumerSettings().mode(mode).group(group).toMap();
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            for (Unsubscribe.Undo way : Unsubscribe.Undo.values()) {
                consumer.subscribe(List.of(topic));
                Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT));
                assertThat(lab.groups().describe(group).members()).hasSize(1);

                way.cancel(consumer);

                assertThat(consumer.assignment()).as("after %s", way).isEmpty();
                // A silent member is dropped after 45 s, which must not pass for leaving.
                Deadline.until(
                        "the member to leave",
                        Duration.ofSeconds(30),
                        () -> lab.groups().describe(group).members().isEmpty());
            }
        }
    }

    /** The control: had these calls done nothing, poll would also throw after each way to undo them. */
    @BothProtocols
    @Claim({"unsubscribe-all-modes", "poll-unsubscribed"})
    void oneConsumerReadsInEachModeInTurn(GroupMode mode, Lab lab) {
        String topic = lab.topic("orders", 1);
        lab.send(SampleData.roundRobin(topic, 1, 1));
        Map<String, Object> config =
                lab.consumerSettings().mode(mode).group(lab.group("shop")).toMap();
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            for (SubscriptionType type : SubscriptionType.values()) {
                type.call(consumer, topic);
                assertThat(Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT)))
                        .as("after %s", type)
                        .hasSize(1);
                consumer.unsubscribe();
            }
        }
    }

    @BothProtocols
    @Claim({"empty-assign-unsubscribes", "poll-unsubscribed"})
    void anEmptyAssignNeedsNoGroupId(GroupMode mode, Lab lab) {
        Map<String, Object> config = lab.consumerSettings().mode(mode).toMap();
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            assertThatThrownBy(() -> consumer.poll(Duration.ZERO)).hasMessage(NOTHING_TO_POLL);
            consumer.assign(Topics.partitions(lab.topic("orders", 1), 1));

            consumer.assign(List.of());

            assertThatThrownBy(() -> consumer.poll(Duration.ZERO)).hasMessage(NOTHING_TO_POLL);
        }
    }

    @BothProtocols
    @Claim("modes-exclusive")
    void aConsumerHasOneModeAtATime(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new MixedModes(mode), lab, "refused 6 of the 6 pairs");

        assertThat(seen.mixed())
                .extracting(pair -> pair.outcome().toString())
                .containsOnly(
                        "IllegalStateException: Subscription to topics, partitions and pattern are mutually exclusive");
        assertThat(seen.pairs())
                .filteredOn(pair -> pair.first() == pair.second())
                .extracting(pair -> pair.outcome().toString())
                .containsOnly("accepted");
    }

    @BothProtocols
    @Claim("mixing-clobbers-offsets")
    void anOutsiderOverwritesAGroupsCommitOnlyWhileTheGroupIsEmpty(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new SharedGroupId(mode), lab, "will never see: 2-4");

        assertThat(seen.serviceRead()).containsExactly(0L, 1L);
        assertThat(seen.whileUp().toString()).startsWith("CommitFailedException");
        assertThat(seen.whileDown().refused()).isFalse();
        assertThat(seen.afterRestart()).isEmpty();
    }
}
