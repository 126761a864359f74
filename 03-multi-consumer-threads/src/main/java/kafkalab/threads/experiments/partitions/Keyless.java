package kafkalab.threads.experiments.partitions;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.clients.producer.RoundRobinPartitioner;
import org.apache.kafka.common.serialization.StringSerializer;

/** Counts where records with no key land. */
public final class Keyless implements Experiment<Keyless.Result> {
    private static final int PARTITIONS = 10;

    @Override
    public String name() {
        return "keyless";
    }

    @Override
    public String question() {
        return "100 records with no key go to 10 partitions. How many does each get?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("clicks", PARTITIONS);
        Map<String, Object> roundRobin = lab.connection();
        roundRobin.put(ProducerConfig.PARTITIONER_CLASS_CONFIG, RoundRobinPartitioner.class);
        return new Result(
                spread(lab.connection(), topic, 100, 10),
                spread(lab.connection(), topic, 50_000, 100),
                spread(roundRobin, topic, 100, 10));
    }

    private static List<Integer> spread(Map<String, Object> config, String topic, int records, int bytes) {
        List<Integer> counts = new ArrayList<>(Collections.nCopies(PARTITIONS, 0));
        var record = new ProducerRecord<String, String>(topic, "x".repeat(bytes));
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            for (Future<RecordMetadata> send : Collections.nCopies(records, record).stream()
                    .map(producer::send)
                    .toList()) {
                int partition =
                        Deadline.get("the broker to take a record", send).partition();
                counts.set(partition, counts.get(partition) + 1);
            }
        }
        return counts;
    }

    /** Records in each partition, for three ways of sending. */
    public record Result(List<Integer> few, List<Integer> many, List<Integer> roundRobin) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.table(new Table("sent", "records in partitions 0 to 9")
                    .row("100 of 10 bytes", text(few))
                    .row("50,000 of 100 bytes", text(many))
                    .row("100, RoundRobinPartitioner", text(roundRobin)));
            out.answer(
                    "The 100 records used %d of %d partitions. The 50,000 used %d.", used(few), PARTITIONS, used(many));
        }

        private static long used(List<Integer> counts) {
            return counts.stream().filter(count -> count > 0).count();
        }

        private static String text(List<Integer> counts) {
            return counts.stream()
                    .map(count -> String.format(Locale.ROOT, "%-5d", count))
                    .collect(Collectors.joining(" "))
                    .strip();
        }
    }
}
