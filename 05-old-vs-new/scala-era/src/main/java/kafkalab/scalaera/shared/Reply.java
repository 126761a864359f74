package kafkalab.scalaera.shared;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the child JVM saw, as its reply to one request. */
public sealed interface Reply extends Serializable {
    /** A group's znodes before and after a member was killed. Both times count from the kill. */
    record Membership(List<Znode> before, List<Znode> after, Duration nodeGone, Duration takenOver) implements Reply {}

    /** A group's znodes once its only consumer has gone, and where the next consumer started. */
    record Offsets(List<Znode> znodes, long resumedAt, Duration kafkaRetention) implements Reply {}

    /** All of ZooKeeper after one record was sent, and the folder of the broker that took the record. */
    record Storage(String topic, String value, List<Znode> znodes, String brokerFolder) implements Reply {}

    /** The threads that one consumer started, and how many records came out of each of its streams. */
    record Threads(int brokers, List<String> started, List<Integer> readByStream) implements Reply {}

    /** The offsets that a reader got before and after its leader stopped, and then on reading them all again. */
    record Reads(int leaderBefore, int leaderAfter, List<Long> before, List<Long> after, List<Long> again)
            implements Serializable {}

    /** The same reads by hand, with the exceptions that the caller had to deal with. */
    record LeaderChange(Reads reads, String followerSays, List<String> failures, int newGroupZnodes) implements Reply {}

    /** A topic of the old cluster, with the addresses of a broker and of ZooKeeper. */
    record Topic(String name, String broker, String zooKeeper) implements Reply {}

    /** The offsets that one release of an application read, and its group's commits afterwards. */
    record Release(
            List<Long> read,
            @Nullable Long inZooKeeper,
            @Nullable Long inKafka) implements Reply {}

    /** How each of Kafka 1.1.1's consumers fared on a modern broker, and who answers a ZooKeeper client. */
    record OldClients(
            ClientAttempt highLevel,
            ClientAttempt lowLevel,
            ClientAttempt java,
            ClientAttempt greetingTheBroker,
            ClientAttempt greetingZooKeeper)
            implements Reply {}

    /** The request threw. */
    record Failure(String stackTrace) implements Reply {}
}
