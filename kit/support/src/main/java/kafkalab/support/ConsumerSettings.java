package kafkalab.support;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * The settings of a consumer in an experiment. Each step returns new settings, so several consumers can start from the
 * same ones. Every experiment gets its map from {@link #toMap}.
 */
public final class ConsumerSettings {
    private final Lab lab;
    private final Map<String, Object> settings;

    ConsumerSettings(Lab lab, Map<String, Object> settings) {
        this.lab = lab;
        this.settings = settings;
    }

    /** Only makes a lesson quick. Kafka's defaults suit production. */
    public ConsumerSettings quick() {
        // A seek or a close waits for the fetch in flight, which the broker holds for 500 ms by default.
        return with(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10)
                // Joining a group takes a retry or two. The default wait before each is 100 ms.
                .with(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG, 10);
    }

    /** Keys and values are text, unless the consumer's constructor is given other deserializers. */
    public ConsumerSettings text() {
        return with(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class.getName())
                .with(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class.getName());
    }

    /** Reads what the experiment has sent already, and creates no topic. */
    public ConsumerSettings fromTheStart() {
        // The default, latest, skips what was sent before the consumer came.
        return with(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest")
                // By default, asking for a misspelt topic creates it.
                .with(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    }

    /** Chooses the way of rebalancing, and skips the experiment on a cluster that lacks it. */
    public ConsumerSettings mode(GroupMode mode) {
        lab.require(mode);
        return with(mode.settings());
    }

    /** For a member of this group that commits only when it is told to. */
    public ConsumerSettings group(String group) {
        return with(ConsumerConfig.GROUP_ID_CONFIG, group)
                // The default, true, can commit records that were never processed.
                .with(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    }

    public ConsumerSettings with(String name, Object value) {
        return with(Map.of(name, value));
    }

    public ConsumerSettings with(Map<String, ?> more) {
        Map<String, Object> changed = new HashMap<>(settings);
        changed.putAll(more);
        return new ConsumerSettings(lab, changed);
    }

    /** Leaves these to Kafka's defaults. */
    public ConsumerSettings without(String... names) {
        Map<String, Object> changed = new HashMap<>(settings);
        List.of(names).forEach(changed::remove);
        return new ConsumerSettings(lab, changed);
    }

    /** A new map, for a consumer's constructor or for a child JVM. */
    public Map<String, Object> toMap() {
        return new HashMap<>(settings);
    }
}
