package kafkalab.oldvsnew.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import kafkalab.oldvsnew.experiments.bridge.ScalaEra;
import kafkalab.oldvsnew.experiments.groups.Membership;
import kafkalab.oldvsnew.experiments.groups.Offsets;
import kafkalab.oldvsnew.experiments.groups.Storage;
import kafkalab.oldvsnew.experiments.groups.Threads;
import kafkalab.oldvsnew.experiments.leaders.LeaderChange;
import kafkalab.oldvsnew.experiments.moving.Compatibility;
import kafkalab.oldvsnew.experiments.moving.Migration;
import kafkalab.scalaera.shared.ClientAttempt;
import kafkalab.scalaera.shared.Reply;
import kafkalab.scalaera.shared.Request;
import kafkalab.scalaera.shared.Znode;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.LabException;
import kafkalab.support.history.Event;
import kafkalab.support.history.Problem;
import kafkalab.support.history.Verdict;
import kafkalab.support.junit.BothProtocols;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The old cluster serves one request at a time, so these take turns and leave the other test threads free. */
@LabTest
@Execution(ExecutionMode.SAME_THREAD)
class BothErasTest {
    @Test
    @Claim({"old-ephemeral-membership", "old-session-expiry-rebalance"})
    void aKilledMembersPartitionGoesToTheSurvivor(Lab lab) throws Exception {
        var seen = Narrated.run(new Membership(), lab, "_B (ephemeral)", "after the kill {A=[0, 1]}");

        assertThat(Znode.below("ids", seen.old().before()))
                .allMatch(Znode::ephemeral)
                .extracting(node -> node.path().replaceAll("billing-\\d+", "GROUP"))
                .containsExactly("/consumers/GROUP/ids/GROUP_A", "/consumers/GROUP/ids/GROUP_B");
        assertThat(owners(seen.old().before())).containsExactly("A-0", "B-0");
        assertThat(Znode.below("ids", seen.old().after()))
                .singleElement()
                .matches(node -> node.name().endsWith("_A"));
        assertThat(owners(seen.old().after())).containsExactly("A-0", "A-0");
        assertThat(seen.oldHistory().events())
                .filteredOn(event ->
                        event.kind() == Event.Kind.CRASHED || event.partition().partition() == 1)
                .extracting(Event::member, Event::kind)
                .containsSubsequence(
                        tuple("B", Event.Kind.ASSIGNED),
                        tuple("B", Event.Kind.CRASHED),
                        tuple("A", Event.Kind.ASSIGNED));

        assertThat(seen.today().before()).isEqualTo(Map.of("A", List.of(0), "B", List.of(1)));
        assertThat(seen.today().after()).isEqualTo(Map.of("A", List.of(0, 1)));
    }

    private static List<String> owners(List<Znode> nodes) {
        return Znode.below("owners", nodes).stream()
                .filter(Znode::ephemeral)
                .map(node -> node.data().replaceAll(".*_", ""))
                .toList();
    }

    @BothProtocols
    @Claim({
        "old-offsets-in-zk",
        "old-high-level-autocommit",
        "zk-stores-offsets",
        "offsets-in-kafka",
        "offset-retention-7d"
    })
    void aCommitWasAZnodeAndIsARecord(GroupMode mode, Lab lab) throws Exception {
        var seen = Narrated.run(new Offsets(mode), lab, "stays until somebody deletes it", "for 7 days");

        assertThat(seen.oldCommit().path()).matches("/consumers/billing-\\d+/offsets/orders-\\d+/0");
        assertThat(seen.oldCommit().data()).isEqualTo("5");
        assertThat(seen.old().znodes()).noneMatch(Znode::ephemeral);
        assertThat(seen.old().resumedAt()).isEqualTo(5);
        assertThat(seen.old().kafkaRetention()).isEqualTo(Duration.ofDays(1));

        assertThat(seen.commit().topic()).startsWith("lab-orders-");
        assertThat(seen.commit().partition()).isZero();
        assertThat(seen.commit().offset()).isEqualTo(5);
        assertThat(seen.resumedAt()).isEqualTo(5);
        assertThat(seen.retention()).isEqualTo(Duration.ofDays(7));
    }

    @Test
    @Claim({"zk-stores-topic-content", "zk-stores-metadata"})
    void recordsAreInThePartitionsFilesAndNeverInTheMetadata(Lab lab) throws Exception {
        var seen = Narrated.run(new Storage(), lab, "=> 0 of", "has moved from ZooKeeper");

        assertThat(seen.znodes())
                .as("the search sees what znodes hold")
                .anyMatch(node -> node.data().contains("partitions"));
        assertThat(seen.old().topicInMetadata()).anyMatch(path -> path.startsWith("/brokers/topics/"));
        assertThat(seen.today().topicInMetadata()).singleElement().asString().startsWith("__cluster_metadata-0/");
        assertThat(List.of(seen.old(), seen.today())).allSatisfy(era -> {
            assertThat(era.recordInMetadata()).isEmpty();
            assertThat(era.recordInPartition()).hasSize(1);
        });
    }

    @Test
    @Claim({"old-builtin-threads", "new-consumer-single-thread"})
    void theOldConsumerFetchesOnItsOwnThreadsAndTheNewOneCallsYouOnYours(Lab lab) throws Exception {
        var seen = Narrated.run(new Threads(), lab, "2 of them fetchers, and 2 idle streams");

        assertThat(seen.fetchers()).isEqualTo(seen.old().brokers());
        assertThat(seen.old().readByStream()).containsExactlyInAnyOrder(10, 10, 10, 0, 0);
        assertThat(seen.classic().ranYourCode()).containsExactly("app");
        assertThat(seen.kip848().ranYourCode()).containsExactly("app");
        assertThat(seen.classic().started()).singleElement().asString().startsWith("kafka-coordinator-heartbeat");
        assertThat(seen.kip848().started()).singleElement().asString().startsWith("consumer_background_thread");
    }

    @Test
    @Claim({"old-low-level-control", "old-low-level-burden", "old-high-low-mapping", "replicas-failover"})
    void simpleConsumerLeavesALeaderChangeToYouAndAssignDoesNot(Lab lab) throws Exception {
        var seen = Narrated.run(new LeaderChange(), lab, "from broker 3 to broker 1 by itself");

        var everyRecordOnce = new Reply.Reads(3, 1, offsets(0, 5), offsets(5, 10), offsets(0, 10));
        assertThat(seen.old().reads()).isEqualTo(everyRecordOnce);
        assertThat(seen.today()).isEqualTo(everyRecordOnce);
        assertThat(seen.old().followerSays()).isEqualTo("NotLeaderForPartitionException");
        assertThat(seen.old().failures()).contains("ClosedChannelException");
        assertThat(seen.old().newGroupZnodes()).isZero();
    }

    @Test
    void onlyTheMigrationWithADualCommitNeitherLosesNorRepeats(Lab lab) throws Exception {
        var seen = Narrated.run(
                new Migration(),
                lab,
                "By the book: 0 lost, 0 repeated. With no dual commit: 0 lost, 5 repeated. Straight there: 5 lost");

        assertThat(seen.byTheBook().steps())
                .extracting(Migration.Step::seen)
                .containsExactly(
                        new Reply.Release(offsets(0, 5), 5L, null),
                        new Reply.Release(offsets(5, 10), 10L, 10L),
                        new Reply.Release(offsets(10, 15), 10L, 15L),
                        new Reply.Release(offsets(15, 20), null, 20L));
        assertThat(seen.byTheBook().verdict()).isEqualTo(new Verdict(List.of(), 20, 0));
        assertThat(seen.noDualCommit().verdict()).isEqualTo(new Verdict(List.of(), 10, 5));
        assertThat(seen.straight().verdict().offsets(Problem.Kind.LOST)).isEqualTo(offsets(5, 10));
    }

    @Test
    @Claim({"consumer-connects-zk", "producer-connects-brokers", "old-high-level-autocommit"})
    void onlyTheJavaConsumerCrossesTheErasAndNobodyConnectsThroughZooKeeper(Lab lab) throws Exception {
        var seen = Narrated.run(new Compatibility(), lab, "0 of 2 Scala consumers and 2 of 3 Java ones");

        assertThat(seen.old().highLevel().name()).isEqualTo("ZkTimeoutException");
        // That timeout is short. What decides is that a broker hangs up on what a real ZooKeeper answers.
        assertThat(seen.old().greetingZooKeeper()).isEqualTo(ClientAttempt.WORKS);
        assertThat(seen.old().greetingTheBroker().name()).isEqualTo("EOFException");
        assertThat(seen.old().lowLevel().name()).isEqualTo("EOFException");
        assertThat(seen.kip848().name()).isEqualTo("UnsupportedVersionException");
        assertThat(List.of(seen.old().java(), seen.classic(), seen.addresses().producerByBroker()))
                .containsOnly(ClientAttempt.WORKS);
        assertThat(List.of(
                        seen.addresses().consumerByZooKeeper(), seen.addresses().producerByZooKeeper()))
                .allSatisfy(refusal -> assertThat(refusal.toString()).contains("ConfigException", "bootstrap.servers"));
    }

    @Test
    void aFailureInTheChildNamesItsCauseAndTheNextRequestGetsANewCluster() {
        String topic = ScalaEra.ask(new Request.NewTopic()).await().name();
        assertThatThrownBy(() -> ScalaEra.ask(new Request.Release(topic, "billing", "floppy"))
                        .await())
                .isInstanceOf(LabException.class)
                .hasMessageContaining("There is no offset storage \"floppy\"");

        assertThat(ScalaEra.ask(new Request.NewTopic()).await().name()).isEqualTo("orders-1");
    }

    private static List<Long> offsets(long from, long to) {
        return LongStream.range(from, to).boxed().toList();
    }
}
