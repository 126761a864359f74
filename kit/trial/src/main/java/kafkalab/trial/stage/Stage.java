package kafkalab.trial.stage;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.Topics;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.History;
import kafkalab.trial.faults.KafkaFaults;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/**
 * All that surrounds the consumer in one scenario. One thread runs the scenario, and while it waits it also restarts
 * the command and watches the group.
 */
public final class Stage implements AutoCloseable {
    public static final int PARTITIONS = 2;

    /** The member, in the history, that finishes a bad record. */
    public static final String DEAD_LETTERS = "the dead-letter topic";

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);
    private static final int MOST_FRUITLESS_RUNS = 5;

    public final Ledger ledger;
    public final Service service;
    public final KafkaFaults kafka;
    public final RecordWriter writer;
    public final GroupWatch group;
    public final Orchestrator orchestrator;
    public final Waits waits;

    private final Candidate candidate;
    private final Lab lab;
    private int partitions = PARTITIONS;
    private long lastNotPassedNanos = System.nanoTime();

    public Stage(EmbeddedCluster broker, Candidate candidate, Waits waits, History history) {
        this.candidate = candidate;
        this.waits = waits;
        lab = new Lab(broker, Narrator.silent());
        createTopicsAndGroup();
        ledger = new Ledger(history);
        service = new Service(ledger);
        kafka = new KafkaFaults(lab, broker);
        writer = new RecordWriter(lab, candidate, ledger);
        group = new GroupWatch(kafka, candidate, ledger);
        orchestrator = new Orchestrator(candidate, broker.address(), service, ledger, group);
    }

    /** The group has commits from the start, like one that has been running, so its reset policy plays no part yet. */
    private void createTopicsAndGroup() {
        List<NewTopic> topics = Stream.of(candidate.topic(), candidate.deadLetterTopic())
                .map(name -> new NewTopic(name, PARTITIONS, (short) 1))
                .toList();
        Deadline.get("the trial's topics", lab.admin().createTopics(topics).all());
        topics.forEach(topic -> lab.topics().awaitReady(topic.name(), PARTITIONS));
        var start = Topics.partitions(candidate.topic(), PARTITIONS).stream()
                .collect(toMap(partition -> partition, partition -> new OffsetAndMetadata(0)));
        Deadline.get(
                "the group's first commit",
                lab.admin().alterConsumerGroupOffsets(candidate.group(), start).all());
    }

    /** Starts the consumer, and waits until it has done a record of each partition as a member of the group. */
    public void open() {
        new FirstRecords(this, candidate).await();
    }

    /** Returns the new partition's number. */
    public int addPartition() {
        kafka.growTo(candidate.topic(), ++partitions);
        return partitions - 1;
    }

    /** Gives the consumer time to do something that it need not do. Returns whether it did. */
    public boolean waitUpTo(Duration time, BooleanSupplier condition) {
        long end = System.nanoTime() + time.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - end > 0) {
                return false;
            }
            Deadline.pause(BETWEEN_LOOKS);
            group.look();
            orchestrator.supervise();
        }
        return true;
    }

    /** Waits for something that every right consumer does, for as long as it makes progress. */
    public void await(String what, BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            long done = ledger.done();
            int exits = orchestrator.exits();
            boolean moved = waitUpTo(waits.patience(), () -> {
                if (condition.getAsBoolean() || ledger.done() > done) {
                    return true;
                } else if (orchestrator.exits() - exits >= MOST_FRUITLESS_RUNS) {
                    throw new GaveUp("it ended " + MOST_FRUITLESS_RUNS + " times in a row with no record done");
                } else if (hasLeftTheRestBehind()) {
                    throw new GaveUp("the commit is past every record that is not done");
                }
                return false;
            });
            if (!moved) {
                throw new GaveUp("the lab waited " + waits.patience().toSeconds() + " s for " + what
                        + " (--patience gives a slow consumer more)");
            }
        }
    }

    public void awaitHeld() {
        await("the next record", () -> service.heldMember().isPresent());
    }

    public void awaitAllDone() {
        await("the next record", () -> ledger.undone().isEmpty());
    }

    /** Whether waiting is pointless: Kafka will deliver none of the rest again, and the consumer has gone quiet. */
    private boolean hasLeftTheRestBehind() {
        List<TrialRecord> undone = ledger.undone();
        if (undone.isEmpty() || !undone.stream().allMatch(group::hasPassed)) {
            lastNotPassedNanos = System.nanoTime();
            return false;
        }
        // A consumer that commits first gets its time from the commit on, however long it has been quiet before.
        return System.nanoTime() - lastNotPassedNanos > waits.commitWait().toNanos()
                && service.hasBeenQuietFor(waits.commitWait())
                && System.nanoTime() - orchestrator.lastStartNanos()
                        > waits.commitWait().toNanos()
                && !mayHaveRetryTopics();
    }

    /** From one of those a record comes back although the commit has passed it. */
    private boolean mayHaveRetryTopics() {
        return !Set.of(candidate.topic(), candidate.deadLetterTopic())
                .containsAll(Deadline.get("the topics", lab.admin().listTopics().names()));
    }

    /** Kills the consumer and takes a last look, after which the history is complete. */
    public void end() {
        orchestrator.close();
        group.look();
    }

    @Override
    public void close() {
        try (group) {
            orchestrator.close();
        }
    }
}
