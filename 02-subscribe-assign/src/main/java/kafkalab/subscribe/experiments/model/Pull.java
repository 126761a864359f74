package kafkalab.subscribe.experiments.model;

import java.util.List;
import java.util.Map;
import kafkalab.subscribe.Polling;
import kafkalab.subscribe.Settings;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** Reads the consumer's own metrics, to see who asks whom for records. */
public record Pull(GroupMode mode) implements Experiment<Pull.Result> {
    private static final int RECORD_BYTES = 100_000;
    private static final int FETCH_WAIT_MS = 150;
    private static final int IDLE_FETCHES = 3;

    @Override
    public String name() {
        return "pull";
    }

    @Override
    public String question() {
        return "Does the broker push records to a consumer? And what does an idle consumer do?";
    }

    @Override
    public Result run(Lab lab) {
        var partition = new TopicPartition(lab.topic("orders", 1), 0);
        Map<String, Object> config = Settings.withoutGroup(lab, mode);
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, FETCH_WAIT_MS);

        try (var consumer = new KafkaConsumer<String, String>(config)) {
            consumer.assign(List.of(partition));
            consumer.position(partition); // Connects to the broker, which could now push if it ever did.
            lab.send(List.of(new ProducerRecord<>(partition.topic(), "x".repeat(RECORD_BYTES))));
            consumer.endOffsets(List.of(partition)); // Reads that connection, and so whatever was pushed down it.
            Traffic beforePoll = traffic(consumer);

            Deadline.until("the record", () -> !consumer.poll(Polling.TIMEOUT).isEmpty());
            Traffic afterPoll = traffic(consumer);

            long enough = afterPoll.fetches() + IDLE_FETCHES;
            Polling.until(
                    consumer, "some empty fetches", () -> traffic(consumer).fetches() >= enough);
            return new Result(beforePoll, afterPoll, traffic(consumer), metric(consumer, "fetch-latency-max"));
        }
    }

    private static Traffic traffic(KafkaConsumer<?, ?> consumer) {
        return new Traffic(metric(consumer, "fetch-total"), metric(consumer, "incoming-byte-total"));
    }

    /** The whole consumer's value, whose only tag is the client id. Those for a topic or a broker have one more. */
    private static long metric(KafkaConsumer<?, ?> consumer, String name) {
        return consumer.metrics().entrySet().stream()
                .filter(each -> each.getKey().name().equals(name)
                        && each.getKey().tags().size() == 1)
                .mapToLong(each -> ((Number) each.getValue().metricValue()).longValue())
                .sum();
    }

    /** Totals since the consumer started. */
    public record Traffic(long fetches, long bytes) {}

    /** The totals at three moments. */
    public record Result(Traffic beforePoll, Traffic afterPoll, Traffic afterIdling, long longestFetchMs)
            implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.table(new Table("moment", "fetch requests", "bytes received")
                    .row("a record is sent, no poll yet", beforePoll.fetches(), beforePoll.bytes())
                    .row("after polling", afterPoll.fetches(), afterPoll.bytes())
                    .row("after polling an idle topic", afterIdling.fetches(), afterIdling.bytes()));
            out.line("fetch.max.wait.ms is %d here, and 500 by default.", FETCH_WAIT_MS);
            out.answer(
                    "The record of %,d bytes came %s. Idle, the consumer asked %d more times, and waited up to %d ms for"
                            + " each empty answer.",
                    RECORD_BYTES,
                    beforePoll.bytes() < RECORD_BYTES ? "only when it was asked for" : "unasked",
                    afterIdling.fetches() - afterPoll.fetches(),
                    longestFetchMs);
        }
    }
}
