package kafkalab.subscribe.experiments.subscribing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import kafkalab.subscribe.Settings;
import kafkalab.subscribe.Turns;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** Two consumers have the same pattern, and differ in how often they fetch the cluster's list of topics. */
public record NewTopics(GroupMode mode) implements Experiment<NewTopics.Result> {
    private static final int QUICK_REFRESH_MS = 200;

    @Override
    public String name() {
        return "new-topics";
    }

    @Override
    public String question() {
        return "A topic that matches your pattern is created while you run. When do you read it?";
    }

    @Override
    public Result run(Lab lab) {
        PrefixedTopics topics = new PrefixedTopics(lab).create(List.of("orders-eu"));
        Map<String, Object> quickConfig = Settings.inGroup(lab, mode, lab.group("quick"));
        quickConfig.put(ConsumerConfig.METADATA_MAX_AGE_CONFIG, QUICK_REFRESH_MS);

        try (var quick = new KafkaConsumer<String, String>(quickConfig);
                var usual = new KafkaConsumer<String, String>(Settings.inGroup(lab, mode, lab.group("usual")))) {
            Pattern orders = Pattern.compile(topics.prefixed("orders-.*"));
            quick.subscribe(orders);
            usual.subscribe(orders);
            List<ConsumerRecord<String, String>> readByQuick = new ArrayList<>();
            List<ConsumerRecord<String, String>> readByUsual = new ArrayList<>();
            Turns turns = new Turns();
            turns.add(quick, readByQuick::add);
            turns.add(usual, readByUsual::add);
            turns.pollToEnd();

            topics.create(List.of("orders-us"));
            long created = System.nanoTime();
            turns.pollUntil(
                    "a record of the new topic",
                    () -> topics.sourcesOf(readByQuick).contains("orders-us"));
            Duration delay = Duration.ofNanos(System.nanoTime() - created);
            return new Result(topics.sourcesOf(readByQuick), topics.sourcesOf(readByUsual), delay);
        }
    }

    /** The topics that each had read from, when the quick one found the new topic. */
    public record Result(List<String> quick, List<String> usual, Duration delay) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("Both consumers read orders-eu. Then orders-us is created.");
            out.table(new Table("metadata.max.age.ms", "has read from")
                    .row(QUICK_REFRESH_MS, quick)
                    .row("300000 (default)", usual));
            out.answer(
                    "At the next metadata refresh: after %d ms for the quick one. The default one %s.",
                    delay.toMillis(), usual.equals(quick) ? "happened to refresh too" : "may take 5 minutes");
        }
    }
}
