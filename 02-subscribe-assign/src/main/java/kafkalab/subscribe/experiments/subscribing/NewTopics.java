package kafkalab.subscribe.experiments.subscribing;

import static kafkalab.support.Polling.TIMEOUT;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import kafkalab.subscribe.experiments.SeveralConsumers;
import kafkalab.support.ConsumerSettings;
import kafkalab.support.Deadline;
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
    private static final Duration PATIENCE = Duration.ofSeconds(20);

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
        ConsumerSettings settings = lab.consumerSettings().mode(mode);
        Map<String, Object> quickConfig = settings.group(lab.group("quick"))
                .with(ConsumerConfig.METADATA_MAX_AGE_CONFIG, QUICK_REFRESH_MS)
                .toMap();
        try (var quick = new KafkaConsumer<String, String>(quickConfig);
                var usual = new KafkaConsumer<String, String>(
                        settings.group(lab.group("usual")).toMap())) {
            Pattern orders = Pattern.compile(topics.prefixed("orders-.*"));
            quick.subscribe(orders);
            usual.subscribe(orders);
            List<ConsumerRecord<String, String>> readByQuick = new ArrayList<>();
            List<ConsumerRecord<String, String>> readByUsual = new ArrayList<>();
            Runnable pollBoth = () -> {
                quick.poll(TIMEOUT).forEach(readByQuick::add);
                usual.poll(TIMEOUT).forEach(readByUsual::add);
            };
            SeveralConsumers.toEnd(pollBoth, quick, usual);

            // Two in a row, so that the usual consumer is not merely a moment behind on the first.
            for (String name : List.of("orders-us", "orders-asia")) {
                topics.create(List.of(name));
                pollForAWhile(pollBoth, () -> topics.sourcesOf(readByQuick).contains(name));
            }
            List<String> beforeRefresh = topics.sourcesOf(readByUsual);

            usual.subscribe(orders); // Makes it refresh now.
            pollForAWhile(pollBoth, () -> topics.sourcesOf(readByUsual).containsAll(topics.sourcesOf(readByQuick)));
            return new Result(topics.sourcesOf(readByQuick), beforeRefresh, topics.sourcesOf(readByUsual));
        }
    }

    private static void pollForAWhile(Runnable poll, BooleanSupplier found) {
        try {
            Deadline.until("a new topic", PATIENCE, () -> {
                poll.run();
                return found.getAsBoolean();
            });
        } catch (Deadline.Missed notFound) {
            // That is a result too, and the table shows it.
        }
    }

    /** The topics that each had read from, and what the usual one added once it was made to refresh. */
    public record Result(List<String> quick, List<String> usual, List<String> usualRefreshed) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("Both consumers read orders-eu. Then orders-us and orders-asia are created.");
            out.table(new Table("metadata.max.age.ms", "has read from")
                    .row(QUICK_REFRESH_MS, quick)
                    .row("300000 (default)", usual)
                    .row("the same, made to refresh", usualRefreshed));
            out.answer(
                    "Of 2 new topics, the quick consumer found %d. The default one found %d before its"
                            + " next metadata refresh, and %d after it.",
                    quick.size() - 1, usual.size() - 1, usualRefreshed.size() - 1);
        }
    }
}
