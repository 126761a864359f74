package kafkalab.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.SampleData;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import kafkalab.support.history.Verdict;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** The ways in which a consumer on its own thread loses or repeats records. Eviction is in {@code RebalanceTest}. */
@LabTest
class GroupFailuresTest {
    @EachGroupMode
    void closingFromAnotherThreadOnlyWakesTheConsumer(GroupMode mode, Lab lab) {
        String topic = lab.topic("orders", 1);
        lab.send(SampleData.roundRobin(topic, 1, 1));
        String id = lab.group("threads");
        Map<String, Object> config = lab.consumerSettings().mode(mode).group(id).toMap();
        SpiedConsumer consumer = new SpiedConsumer(config);

        try (ConsumerGroup group = groupOf(consumer, topic, record -> {})) {
            Deadline.until("the second poll", () -> Collections.frequency(consumer.callsInOrder(), "poll") == 2);
        }

        assertThat(consumer.callsInOrder()).containsExactly("poll", "commit", "poll", "wakeup", "close");
        assertThat(consumer.calls)
                .filteredOn(call -> call.thread().equals(Thread.currentThread()))
                .extracting(SpiedConsumer.Call::what)
                .containsExactly("wakeup");
        assertThat(consumer.calls.get(0).thread().isAlive()).isFalse();
        assertThat(lab.groups().committed(id)).containsValue(1L);
    }

    @EachGroupMode
    void aWakeupThatHitsTheLastCommitDoesNotCancelIt(GroupMode mode, Lab lab) {
        String topic = lab.topic("orders", 1);
        lab.send(SampleData.roundRobin(topic, 1, 10));
        String id = lab.group("threads");
        Map<String, Object> config = lab.consumerSettings().mode(mode).group(id).toMap();
        SpiedConsumer consumer = new SpiedConsumer(config);
        CompletableFuture<ConsumerGroup> group = new CompletableFuture<>();

        group.complete(groupOf(consumer, topic, record -> {
            if (record.offset() == 4) {
                Deadline.get("the group", group).close();
                // Throwing leads straight to the last commit, with the wakeup still unspent.
                throw new IllegalStateException("stopping");
            }
        }));

        assertThatThrownBy(() -> awaitEnd(group.join())).hasRootCauseMessage("stopping");
        assertThat(consumer.callsInOrder()).endsWith("commit", "close");
        if (mode.isClassic()) { // A KIP-848 commit runs on another thread, and may end before the wakeup is noticed.
            assertThat(consumer.callsInOrder()).endsWith("wakeup", "commit woken", "commit", "close");
        }
        assertThat(lab.groups().committed(id)).containsValue(4L);
    }

    @EachGroupMode
    void aHandlerThatThrowsStopsEveryMemberAndCommitsOnlyWhatCameBefore(GroupMode mode, Lab lab) {
        String topic = lab.topic("orders", 3);
        String id = lab.group("threads");
        Map<String, Object> config = lab.consumerSettings().mode(mode).group(id).toMap();
        Error failure = new StackOverflowError("not even an Exception");

        ConsumerGroup group = ConsumerGroup.start(3, config, List.of(topic), record -> {
            if (record.partition() == 1 && record.offset() == 6) {
                throw failure;
            }
        });
        lab.groups().awaitSettled(id, 3, 3);
        lab.send(SampleData.roundRobin(topic, 3, 30));

        assertThatThrownBy(() -> awaitEnd(group))
                .isInstanceOf(KafkaException.class)
                .hasCause(failure);
        assertThat(lab.groups().committed(id)).containsEntry(new TopicPartition(topic, 1), 6L);
        lab.groups().awaitEmpty(id);
    }

    @EachGroupMode
    void offsetsOfARevokedPartitionAreNeverCommittedLater(GroupMode mode, Lab lab) {
        String topic = lab.topic("orders", 2);
        String id = lab.group("threads");
        Map<String, Object> config = lab.consumerSettings().mode(mode).group(id).toMap();
        History history = lab.history("A cannot commit, and hands a partition to B");
        SpiedConsumer a = new SpiedConsumer(config);
        a.refusesCommits = true;
        Recorder seenByA = history.member("A");
        lab.send(SampleData.roundRobin(topic, 2, 10));

        try (ConsumerGroup first = groupOf(a, topic, seenByA::processed)) {
            Deadline.until("A to hold offset 5 for both partitions", () -> history.finishedRecords() == 10);
            try (ConsumerGroup second =
                    ConsumerGroup.start(1, config, List.of(topic), history.member("B")::processed)) {
                lab.groups().awaitSettled(id, 2, 2);
                lab.send(SampleData.roundRobin(topic, 2, 10));
                Deadline.until("the second ten records", () -> history.finishedRecords() == 20);
                Deadline.until("B to commit", () -> lab.groups().committed(id).containsValue(10L));

                a.refusesCommits = false;
                first.close(); // A commits all that it still holds.

                assertThat(lab.groups().committed(id)).isEqualTo(lab.topics().endOffsets(topic, 2));
                assertThat(a.committedPartitions)
                        .as("what A committed: only the partition that it kept")
                        .hasSize(1);
            }
        }
    }

    @EachGroupMode
    void staticMembersGetAnInstanceIdEachAndLeaveWhenTheGroupShrinks(GroupMode mode, Lab lab) {
        String topic = lab.topic("orders", 3);
        String id = lab.group("threads");
        Map<String, Object> config = lab.consumerSettings().mode(mode).group(id).toMap();
        config.put(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, "host");
        CountDownLatch working = new CountDownLatch(3);

        try (ConsumerGroup group = ConsumerGroup.start(3, config, List.of(topic), record -> working.countDown())) {
            lab.groups().awaitSettled(id, 3, 3);
            // The broker counts a member before the member has read its own id, which it needs in order to leave.
            lab.send(SampleData.roundRobin(topic, 3, 3));
            Deadline.await("each member to handle a record", working);
            assertThat(lab.groups().describe(id).members())
                    .extracting(member -> member.groupInstanceId().orElseThrow())
                    .containsExactlyInAnyOrder("host-1", "host-2", "host-3");

            group.resize(2);

            // Had it merely closed, host-3 would keep its partition until its session ended, after 45 s.
            Deadline.until(
                    "host-3 to leave",
                    Duration.ofSeconds(35),
                    () -> lab.groups().isSettled(id, 2, 3));
        }
    }

    @EachGroupMode
    void growingAndShrinkingInTheMiddleOfBatchesLosesNothingAndKeepsKeyOrder(GroupMode mode, Lab lab) {
        String topic = lab.topic("orders", 4);
        String id = lab.group("threads");
        Map<String, Object> config = lab.consumerSettings().mode(mode).group(id).toMap();
        config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 20);
        History history = lab.history("1, 4, 2 and 3 threads");

        try (ConsumerGroup group =
                ConsumerGroup.start(1, n -> recordingMember(config, topic, history.member("" + n)))) {
            for (int threads : List.of(4, 2, 3)) {
                long before = history.finishedRecords();
                lab.send(SampleData.keyed(topic, 20, 200), history);
                Deadline.until("work to be under way", () -> history.finishedRecords() > before);
                group.resize(threads);
                lab.groups().awaitSettled(id, threads, 4);
            }
            Deadline.until("every record", () -> history.finishedRecords() == 600);
        }

        Verdict verdict = history.check();
        assertThat(verdict.problems()).isEmpty();
        if (mode == GroupMode.CLASSIC_EAGER) { // Otherwise a commit can meet a rebalance, and be refused.
            assertThat(verdict.replays()).isZero();
            assertThat(lab.groups().committed(id)).isEqualTo(lab.topics().endOffsets(topic, 4));
        }
    }

    private static ConsumerRunnable<String, String> recordingMember(
            Map<String, Object> shared, String topic, Recorder member) {
        Map<String, Object> config = new HashMap<>(shared);
        config.putAll(member.commitRecording());
        return new ConsumerRunnable<>(
                config,
                List.of(topic),
                record -> member.process(record, () -> Deadline.pause(Duration.ofMillis(2))),
                member);
    }

    private static ConsumerGroup groupOf(SpiedConsumer consumer, String topic, RecordHandler<String, String> handler) {
        return ConsumerGroup.start(1, n -> consumer.member(topic, handler));
    }

    private static void awaitEnd(ConsumerGroup group) throws InterruptedException {
        try (group) {
            Deadline.until("the group to stop", () -> !group.isRunning());
            group.await();
        }
    }
}
