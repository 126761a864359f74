package kafkalab.subscribe.experiments.subscribing;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import kafkalab.support.Lab;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * Topics whose names share a unique prefix. A pattern is tried on every topic of the cluster, so the prefix is what
 * keeps an experiment away from other people's. The output leaves it out.
 */
final class PrefixedTopics {
    private final Lab lab;
    private final String prefix;

    PrefixedTopics(Lab lab) {
        this.lab = lab;
        // Letters, digits and hyphens, so it stands for itself in a regular expression.
        this.prefix = lab.topics().name("family") + "-";
    }

    /** Creates each topic with one partition and one record. */
    PrefixedTopics create(List<String> names) {
        names.forEach(name -> lab.topics().create(prefixed(name), 1, Map.of()));
        lab.send(names.stream()
                .map(name -> new ProducerRecord<String, String>(prefixed(name), name))
                .toList());
        return this;
    }

    String prefixed(String nameOrRegex) {
        return prefix + nameOrRegex;
    }

    List<String> sourcesOf(List<ConsumerRecord<String, String>> records) {
        return shortNames(records.stream().map(ConsumerRecord::topic));
    }

    List<String> topicsOf(Set<TopicPartition> partitions) {
        return shortNames(partitions.stream().map(TopicPartition::topic));
    }

    private List<String> shortNames(Stream<String> topics) {
        return topics.map(topic -> topic.replace(prefix, ""))
                .distinct()
                .sorted()
                .toList();
    }
}
