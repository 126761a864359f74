package kafkalab.subscribe.experiments.modes;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** The three modes in which a consumer can choose what to read. */
public enum SubscriptionType {
    TOPICS("subscribe(topics)"),
    PATTERN("subscribe(pattern)"),
    PARTITIONS("assign(partitions)");

    private final String label;

    SubscriptionType(String label) {
        this.label = label;
    }

    /** Chooses a topic that has one partition. */
    void call(KafkaConsumer<?, ?> consumer, String topic) {
        switch (this) {
            case TOPICS -> consumer.subscribe(List.of(topic));
            case PATTERN -> consumer.subscribe(Pattern.compile(Pattern.quote(topic)));
            case PARTITIONS -> consumer.assign(List.of(new TopicPartition(topic, 0)));
        }
    }

    @Override
    public String toString() {
        return label;
    }
}
