package kafkalab.support;

import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.RangeAssignor;

/** The three ways in which a group can rebalance. */
public enum GroupMode {
    /** Kafka's default: on every rebalance each member gives up all its partitions. */
    CLASSIC_EAGER("classic eager"),
    /** The classic protocol in two rounds: only the partitions that move are given up. */
    CLASSIC_COOPERATIVE("classic cooperative"),
    /** {@code group.protocol=consumer}: the broker assigns, and only a partition that moves waits for its old owner. */
    KIP_848("KIP-848");

    private final String label;

    GroupMode(String label) {
        this.label = label;
    }

    /** The consumer settings that choose this mode. */
    public Map<String, Object> settings() {
        return switch (this) {
            case CLASSIC_EAGER -> classic(RangeAssignor.class);
            case CLASSIC_COOPERATIVE -> classic(CooperativeStickyAssignor.class);
            case KIP_848 -> Map.of(ConsumerConfig.GROUP_PROTOCOL_CONFIG, "consumer");
        };
    }

    public boolean isClassic() {
        return this != KIP_848;
    }

    private static Map<String, Object> classic(Class<?> assignor) {
        return Map.ofEntries(
                Map.entry(ConsumerConfig.GROUP_PROTOCOL_CONFIG, "classic"),
                Map.entry(ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG, assignor.getName()),
                // A member hears of a rebalance at its next heartbeat. The default is 3 s.
                Map.entry(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 100));
    }

    @Override
    public String toString() {
        return label;
    }
}
