package kafkalab.threads.experiments.rebalances;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.history.Event;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import kafkalab.threads.experiments.rebalances.RebalanceCost.Change;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.junit.jupiter.api.Test;

@LabTest
class RebalanceTest {
    @Test
    void eagerTakesEveryPartitionAndAStaticRestartTakesNone(Lab lab) {
        var seen = Narrated.run(new RebalanceCost(), lab);

        // In each row: eager, cooperative, KIP-848.
        assertThat(taken(seen, Change.JOINS)).containsExactly(6, 2, 2);
        assertThat(taken(seen, Change.RESTARTS)).containsExactly(10, 2, 2);
        assertThat(taken(seen, Change.RESTARTS_STATIC)).containsExactly(0, 0, 0);
        assertThat(seen.costs())
                .as("the runs in which a member gave up a partition only to get it back")
                .filteredOn(cost -> !cost.gaps().stream().allMatch(RebalanceCost.Gap::moved))
                .extracting(RebalanceCost.Cost::mode)
                .containsOnly(GroupMode.CLASSIC_EAGER);
        assertThat(Narrated.answer(seen)).startsWith("Partitions taken by a join: 6 under classic eager, 2 under");
    }

    @EachGroupMode
    @Claim("per-thread-rebalance-prone")
    void aBatchThatOutlastsThePollIntervalIsReplayedAndItsMemberRejoins(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new SlowHandler(mode), lab);

        assertThat(seen.evicted()).containsExactly("A");
        assertThat(seen.members()).containsExactly("A", "B");
        assertThat(seen.history().check().problems()).isEmpty();
        assertThat(seen.history().events(Event.Kind.FINISHED))
                .as("who finished the slow record")
                .filteredOn(event -> event.offset() == 3)
                .extracting(Event::member)
                .startsWith("B")
                .contains("A");
        assertThat(seen.history().events(Event.Kind.STARTED))
                .as("what A started: nothing of its batch after the slow record")
                .filteredOn(event -> event.member().equals("A"))
                .allMatch(event -> event.offset() <= 3);
        assertThat(Narrated.answer(seen)).startsWith("A was evicted").endsWith("now A and B.");
    }

    @Test
    void theDefaultsThatTheLessonQuotesAreKafkas() {
        assertThat(ConsumerConfig.configDef().defaultValues())
                .containsEntry(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, 300_000)
                .containsEntry(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 45_000)
                .containsEntry(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 3_000);
    }

    private static List<Integer> taken(RebalanceCost.Result seen, Change change) {
        return seen.of(change).stream().map(RebalanceCost.Cost::taken).toList();
    }
}
