package kafkalab.scalaera;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kafka.cluster.BrokerEndPoint;
import kafkalab.scalaera.shared.Reply;
import kafkalab.support.Deadline;
import org.apache.kafka.common.errors.RetriableException;

/** Reads one of two partitions with {@code SimpleConsumer}, while the partition's leader stops. */
final class LeaderByHand implements AutoCloseable {
    private static final int PARTITION = 0;

    private final LowLevelConsumer anyBroker;
    private final String topic;
    private final List<String> failures = new ArrayList<>();
    private LowLevelConsumer leader;
    private int leaderId;

    private LeaderByHand(OldBroker seed, String topic) {
        this.anyBroker = LowLevelConsumer.connect(OldCluster.LOOPBACK, seed.port());
        this.topic = topic;
        this.leader = connectToLeader();
    }

    static Reply.LeaderChange run(OldCluster cluster) {
        int znodesBefore = cluster.znodes().walk("/consumers").size();
        try (OldBroker third = cluster.addBroker()) {
            String topic = cluster.topic(Map.of(PARTITION, List.of(3, 1, 2), 1, List.of(1, 2, 3)));
            cluster.send(topic, PARTITION, 5);
            cluster.send(topic, 1, 3); // Nobody asks for these.
            try (var reader = new LeaderByHand(cluster.brokers().get(0), topic)) {
                List<Long> before = reader.read(0, 5);
                int leaderBefore = reader.leaderId;
                String followerSays = reader.askFollower();

                third.close();
                cluster.send(topic, PARTITION, 5);
                List<Long> after = reader.read(5, 10);
                return new Reply.LeaderChange(
                        new Reply.Reads(leaderBefore, reader.leaderId, before, after, reader.read(0, 10)),
                        followerSays,
                        reader.failures.stream().distinct().toList(),
                        cluster.znodes().walk("/consumers").size() - znodesBefore);
            }
        }
    }

    /** Everything that today's consumer does inside poll: keep the offset, notice a failure, find the leader again. */
    private List<Long> read(long from, long to) {
        List<Long> offsets = new ArrayList<>();
        Deadline deadline = Deadline.waitingFor("SimpleConsumer to reach offset " + to);
        for (long next = from; next < to; deadline.check()) {
            try {
                for (long offset : leader.fetch(topic, PARTITION, next)) {
                    offsets.add(offset);
                    next = offset + 1;
                }
            } catch (IOException | RetriableException e) {
                failures.add(e.getClass().getSimpleName());
                leader.close();
                leader = connectToLeader();
            }
        }
        return offsets;
    }

    private LowLevelConsumer connectToLeader() {
        for (Deadline deadline = Deadline.waitingFor("a leader to be elected"); ; deadline.check()) {
            BrokerEndPoint found = anyBroker.leaderOf(topic, PARTITION).orElse(null);
            if (found != null) {
                leaderId = found.id();
                return LowLevelConsumer.connect(found.host(), found.port());
            }
            Deadline.pause(Duration.ofMillis(20));
        }
    }

    private String askFollower() {
        try {
            return anyBroker.fetch(topic, PARTITION, 0).size() + " records";
        } catch (IOException | RetriableException e) {
            return e.getClass().getSimpleName();
        }
    }

    @Override
    public void close() {
        leader.close();
        anyBroker.close();
    }
}
