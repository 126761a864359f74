package kafkalab.subscribe.experiments.subscribing;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** Subscribes with a pattern that looks like a shell's wildcard, and with the one that was meant. */
public record SubscribePattern(GroupMode mode) implements Experiment<SubscribePattern.Result> {
    static final List<String> TOPICS = List.of("superz", "superz-", "superz--", "superz-1", "superz-orders");

    @Override
    public String name() {
        return "pattern";
    }

    @Override
    public String question() {
        return "Does the pattern superz-* match the topics superz-1 and superz-orders?";
    }

    @Override
    public Result run(Lab lab) {
        PrefixedTopics topics = new PrefixedTopics(lab).create(TOPICS);
        return new Result(read(lab, topics, "superz-*"), read(lab, topics, "superz-.*"));
    }

    private List<String> read(Lab lab, PrefixedTopics topics, String regex) {
        Map<String, Object> config =
                lab.consumerSettings().mode(mode).group(lab.group("pattern")).toMap();
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            consumer.subscribe(Pattern.compile(topics.prefixed(regex)));
            return topics.sourcesOf(Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT)));
        }
    }

    /** The topics that each pattern read from. */
    public record Result(List<String> star, List<String> dotStar) implements Observation {
        @Override
        public void narrate(Narrator out) {
            Table table = new Table("topic", "superz-*", "superz-.*");
            TOPICS.forEach(topic -> table.row(topic, mark(star, topic), mark(dotStar, topic)));
            out.table(table);
            out.answer(
                    "superz-* misses %s, which superz-.* reads. In a regex, -* means any number of hyphens.",
                    dotStar.stream().filter(topic -> !star.contains(topic)).toList());
        }

        private static String mark(List<String> read, String topic) {
            return read.contains(topic) ? "read" : ".";
        }
    }
}
