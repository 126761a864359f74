package kafkalab.subscribe.experiments.model;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.Ranges;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A producer sends two bursts and never learns that its consumer is late, fails, and is replaced by another program. */
public record Backlog(GroupMode mode) implements Experiment<Backlog.Result> {
    private static final int BURST = 1_000;

    @Override
    public String name() {
        return "backlog";
    }

    @Override
    public String question() {
        return "Records arrive while no consumer runs, and then one fails in mid-batch. What is lost?";
    }

    @Override
    public Result run(Lab lab) {
        var partition = new TopicPartition(lab.topic("orders", 1), 0);
        Map<String, Object> config = lab.consumerSettings()
                .mode(mode)
                .group(lab.group("shipping"))
                .with(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 100) // The default is 500.
                .toMap();

        int sent = lab.send(SampleData.roundRobin(partition.topic(), 1, BURST)).size();
        List<Long> finished;
        List<Long> dropped;
        long lag;
        try (var first = new KafkaConsumer<String, String>(config)) {
            first.subscribe(List.of(partition.topic()));
            finished = Polling.offsets(Polling.nextBatch(() -> first.poll(TIMEOUT)));
            first.commitSync(); // Stores the group's place in Kafka.
            lag = first.currentLag(partition).orElseThrow();
            // It stops here, with this batch not done.
            dropped = Polling.offsets(Polling.nextBatch(() -> first.poll(TIMEOUT)));
        }

        sent += lab.send(SampleData.roundRobin(partition.topic(), 1, BURST)).size();
        // The replacement shares only the group id and the record format. This one wants the raw bytes.
        try (var second = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            second.subscribe(List.of(partition.topic()));
            return new Result(
                    sent, finished, lag, dropped, Polling.offsets(Polling.toEnd(second, () -> second.poll(TIMEOUT))));
        }
    }

    /** The lists hold offsets. The lag is how many records still waited after the first batch. */
    public record Result(int sent, List<Long> finished, long lag, List<Long> dropped, List<Long> replacementRead)
            implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("1. %d records are sent. No consumer is running.", BURST);
            out.line("2. A consumer takes offsets %s and commits. %d wait: its lag.", Ranges.of(finished), lag);
            out.line("3. It takes offsets %s, and stops before it has handled them.", Ranges.of(dropped));
            out.line("4. %d more are sent while it is down.", BURST);
            out.line("5. Another program with the same group id reads offsets %s.", Ranges.of(replacementRead));
            long handled = Stream.concat(finished.stream(), replacementRead.stream())
                    .distinct()
                    .count();
            out.answer("%d sent, %d handled, %d lost.", sent, handled, sent - handled);
        }
    }
}
