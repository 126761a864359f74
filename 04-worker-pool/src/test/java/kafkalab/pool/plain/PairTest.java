package kafkalab.pool.plain;

import static kafkalab.support.history.Event.Kind.ASSIGNED;
import static kafkalab.support.history.Event.Kind.COMMITTED;
import static kafkalab.support.history.Event.Kind.EVICTED;
import static kafkalab.support.history.Event.Kind.FAILED;
import static kafkalab.support.history.Event.Kind.FINISHED;
import static kafkalab.support.history.Event.Kind.STARTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import kafkalab.pool.experiments.RecordedGroup;
import kafkalab.pool.experiments.SlowRecord;
import kafkalab.pool.experiments.steps.Step;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.LoopThread;
import kafkalab.support.SampleData;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.Verdict;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import kafkalab.support.network.CuttableNetwork;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** Every record of a partition has the same key here, so the checker's key order is the partition's order. */
@LabTest
class PairTest {
    @EachGroupMode
    void aFailingRecordHoldsItsOwnPartitionUntilItSucceeds(GroupMode mode, Lab lab) {
        RecordedGroup group = filled(lab, mode, 2, 20);
        AtomicBoolean outage = new AtomicBoolean(true);
        try (var a = start(group, "A", record -> {
            if (outage.get() && record.partition() == 0 && record.offset() == 5) {
                throw new IllegalStateException("The service is away");
            }
        })) {
            group.awaitCommit("A", 20);
            group.awaitCommit("A", 5);
            Deadline.until("three attempts", () -> group.offsets("A", FAILED).size() >= 3);
            assertThat(group.commit().offset()).isEqualTo(5);
            outage.set(false);
            group.awaitAllCommitted();
        }
        assertThat(group.history().check()).isEqualTo(new Verdict(List.of(), 40, 0));
    }

    @EachGroupMode
    void aStopCommitsWhatWasFinishedAndLeaves(GroupMode mode, Lab lab) {
        RecordedGroup group = filled(lab, mode, 1, 400);
        try (var a = start(group, "A", record -> Deadline.pause(Duration.ofMillis(100)))) {
            group.awaitFinished(2);
        }
        assertThat(group.offsets("A", FINISHED))
                .isEqualTo(group.offsets("A", STARTED))
                .hasSize((int) group.commit().offset())
                .hasSizeLessThan(400);
        assertThat(lab.groups().describe(group.id()).members()).isEmpty();
    }

    @EachGroupMode
    void partitionsChangeHandsInOrderWithWorkInHand(GroupMode mode, Lab lab) {
        RecordedGroup group = filled(lab, mode, 4, 900);
        try (var a = start(group, "A", record -> Deadline.pause(Duration.ofMillis(50)))) {
            group.awaitFinished(4);
            try (var b = start(group, "B", record -> {})) {
                Deadline.until("B to work", () -> !group.offsets("B", FINISHED).isEmpty());
                a.close();
                group.awaitAllCommitted();
            }
        }
        assertThat(group.history().check()).isEqualTo(new Verdict(List.of(), 3600, 0));
    }

    @EachGroupMode
    void anEvictedMemberRejoinsAndItsNewWorkerWaitsForTheOldOne(GroupMode mode, Lab lab) {
        RecordedGroup group = filled(lab, mode, 1, 20);
        SlowRecord slow = new SlowRecord(5);
        try (var a = start(group, "A", slow::hold)) {
            group.awaitCommit("A", 5);
            lab.groups().removeMembers(group.id());
            Deadline.until("A to rejoin", () -> group.offsets("A", ASSIGNED).size() == 2);
            awaitMoreCommits(group, 2);

            assertThat(group.offsets("A", EVICTED)).hasSize(1);
            assertThat(group.offsets("A", STARTED)).isEqualTo(upTo(6));
            slow.release();
            group.awaitAllCommitted();
        }
        assertThat(group.history().check()).isEqualTo(new Verdict(List.of(), 20, 1));
    }

    @EachGroupMode
    void aMemberThatIsCutOffStartsNothingOnceItsLeaseHasEnded(GroupMode mode, Lab lab) {
        lab.requireLabBroker("puts a relay in front of the broker");
        RecordedGroup group = filled(lab, mode, 1, 20);
        try (var network = CuttableNetwork.to(lab.cluster().address());
                var a = start(group, "A", Map.of("bootstrap.servers", network.bootstrapServers()), record -> {
                    if (record.offset() == 5) {
                        network.silence();
                        Deadline.pause(Duration.ofSeconds(5)); // Work that outlasts the lease.
                    }
                })) {
            group.awaitFinished(6);
            a.close();
        }
        assertThat(group.offsets("A", STARTED)).isEqualTo(upTo(6));
    }

    @Test
    void inEachModeItGoesOnAfterTheBrokerRestarts() {
        try (var broker = EmbeddedCluster.start();
                var lab = new Lab(broker, Narrator.silent())) {
            List<RecordedGroup> groups = Stream.of(GroupMode.values())
                    .map(mode -> filled(lab, mode, 1, 20))
                    .toList();
            SlowRecord slow = new SlowRecord(5);
            List<LoopThread> members =
                    groups.stream().map(group -> start(group, "A", slow::hold)).toList();
            try {
                groups.forEach(group -> group.awaitCommit("A", 5));
                broker.stopBroker(1);
                slow.release();
                groups.forEach(group -> group.awaitFinished(6));
                broker.restartBroker(1);
                groups.forEach(group -> group.send(1, 20));
                groups.forEach(RecordedGroup::awaitAllCommitted);
            } finally {
                members.forEach(LoopThread::close);
            }
            groups.forEach(
                    group -> assertThat(group.history().check().problems()).isEmpty());
        }
    }

    @EachGroupMode
    void aTopicThatIsCreatedAgainStopsItAndTheNextRunReadsEveryRecord(GroupMode mode, Lab lab) {
        lab.requireLogDeletion();
        RecordedGroup group = filled(lab, mode, 1, 20);
        LoopThread a = start(group, "A", record -> {});
        group.awaitAllCommitted();
        createAgain(lab, group.topic());
        group.send(1, 30);

        // A may look between the deletion and the creation. If it does so in a rebalance, Kafka wraps the reason.
        assertThat(catchThrowable(() -> Deadline.get("A to stop by itself", a.loop())))
                .satisfiesAnyOf(
                        end -> assertThat(end).hasStackTraceContaining(group.topic() + " was created again"),
                        end -> assertThat(end).hasStackTraceContaining("Cannot look up topic " + group.topic()));
        try (var b = start(group, "B", record -> {})) {
            group.awaitAllCommitted();
        }
        assertThat(group.offsets("B", FINISHED)).isEqualTo(upTo(30));
    }

    @Test
    void aCommitThatNamesAnOlderTopicIsNotResumedFrom(Lab lab) {
        RecordedGroup group = filled(lab, GroupMode.CLASSIC_EAGER, 1, 20);
        try (var a = start(group, "A", record -> {})) {
            group.awaitAllCommitted();
        }
        String ofAnotherTopic = group.commit().metadata().replaceFirst(":.*", ":" + Uuid.randomUuid());
        var stale = Map.of(group.firstPartition(), new OffsetAndMetadata(10, ofAnotherTopic));
        Deadline.get(
                "the commit",
                lab.admin().alterConsumerGroupOffsets(group.id(), stale).all());

        assertThatThrownBy(() -> Deadline.get(
                        "B to refuse", start(group, "B", record -> {}).loop()))
                .hasMessageContaining("is from an older topic");
    }

    @Test
    void anErrorEndsTheLoopAndLeavesItsRecordUncommitted(Lab lab) {
        RecordedGroup group = filled(lab, GroupMode.CLASSIC_EAGER, 1, 20);
        LoopThread a = start(group, "A", record -> {
            if (record.offset() == 5) {
                throw new StackOverflowError();
            }
        });

        assertThatThrownBy(() -> Deadline.get("A to end", a.loop())).hasCauseInstanceOf(StackOverflowError.class);
        assertThat(group.commit().offset()).isEqualTo(5);
    }

    @Test
    void workThatIsInterruptedAndReturnsIsNotCommitted(Lab lab) {
        RecordedGroup group = filled(lab, GroupMode.CLASSIC_EAGER, 1, 20);
        LoopThread a = start(group, "A", record -> {
            if (record.offset() == 5) {
                Thread.currentThread().interrupt();
            }
        });

        assertThatThrownBy(() -> Deadline.get("A to end", a.loop())).hasRootCauseInstanceOf(InterruptedException.class);
        assertThat(group.commit().offset()).isEqualTo(5);
    }

    @EachGroupMode
    void abortedRecordsAreNotHandledAndTheCommitPassesThem(GroupMode mode, Lab lab) {
        RecordedGroup group = filled(lab, mode, 1, 3);
        Map<String, Object> config = lab.connection();
        config.put("transactional.id", group.id());
        try (var a = start(group, "A", record -> {});
                var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            SampleData.keyed(group.topic(), 1, 2).forEach(order -> Deadline.get("a send", producer.send(order)));
            producer.abortTransaction();
            group.awaitCommit("A", 6);
        }
        assertThat(group.offsets("A", STARTED)).isEqualTo(upTo(3));
    }

    @Test
    void unsafeSettingsAndAMissingTopicAreRefusedByName(Lab lab) {
        RecordedGroup group = filled(lab, GroupMode.CLASSIC_EAGER, 1, 0);
        Map.of("enable.auto.commit", true, "isolation.level", "read_uncommitted")
                .forEach((name, value) -> assertThatThrownBy(() -> start(group, "A", Map.of(name, value), record -> {}))
                        .isInstanceOf(ConfigException.class)
                        .hasMessageContaining(name));

        String missing = lab.topics().name("misspelt");
        var lost = new RecordedGroup(lab, group.mode(), missing, group.id(), group.history());
        assertThatThrownBy(() ->
                        Deadline.get("A to end", start(lost, "A", record -> {}).loop()))
                .hasMessageContaining("Cannot look up topic " + missing);
    }

    private static RecordedGroup filled(Lab lab, GroupMode mode, int partitions, int recordsEach) {
        RecordedGroup group = RecordedGroup.of(lab, mode, "pair", partitions);
        lab.send(
                IntStream.range(0, partitions * recordsEach)
                        .mapToObj(n -> new ProducerRecord<>(group.topic(), n % partitions, "key", "order-" + n))
                        .toList(),
                group.history());
        return group;
    }

    private static LoopThread start(RecordedGroup group, String member, Consumer<ConsumerRecord<String, String>> work) {
        return start(group, member, Map.of(), work);
    }

    private static LoopThread start(
            RecordedGroup group,
            String member,
            Map<String, Object> settings,
            Consumer<ConsumerRecord<String, String>> work) {
        return (LoopThread) Step.PAUSE_PARTITION.start(group.setup(member, 4, settings, work));
    }

    private static void awaitMoreCommits(RecordedGroup group, int more) {
        int wanted = group.offsets("A", COMMITTED).size() + more;
        Deadline.until(
                more + " more commits", () -> group.offsets("A", COMMITTED).size() >= wanted);
    }

    private static void createAgain(Lab lab, String topic) {
        Deadline.get("the deletion", lab.admin().deleteTopics(List.of(topic)).all());
        lab.topics().create(topic, 1, Map.of());
    }

    private static List<Long> upTo(int end) {
        return LongStream.range(0, end).boxed().toList();
    }
}
