package kafkalab.oldvsnew.experiments.leaders;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kafkalab.support.ConsumerSettings;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.replica.RackAwareReplicaSelector;
import org.apache.kafka.common.serialization.StringSerializer;

/** Lets Kafka place two topics on three brokers, then counts the bytes between clients and each broker. */
public final class Replicas implements Experiment<Replicas.Result> {
    private static final int BROKERS = 3;
    private static final int RECORDS = 50;
    private static final String VALUE = "x".repeat(10_000);

    @Override
    public String name() {
        return "replicas";
    }

    @Override
    public String question() {
        return "A partition has three replicas. Which of them do producers and consumers talk to?";
    }

    @Override
    public Result run(Lab lab) {
        try (var cluster = EmbeddedCluster.startReplicated(BROKERS, Replicas::inItsOwnRack);
                var replicated = new Lab(cluster, lab.out())) {
            return measure(replicated);
        }
    }

    private static Map<String, String> inItsOwnRack(int broker) {
        return Map.of(
                "broker.rack", "rack-" + broker, "replica.selector.class", RackAwareReplicaSelector.class.getName());
    }

    private static Result measure(Lab lab) {
        TopicPartition partition = new TopicPartition(lab.topic("orders", BROKERS), 0);
        List<Placement> placements = new ArrayList<>();
        Traffic written;
        try (var producer = lab.producer(new StringSerializer(), new StringSerializer())) {
            placements.addAll(placements("orders", producer.partitionsFor(partition.topic())));
            placements.addAll(placements("refunds", producer.partitionsFor(lab.topic("refunds", 1))));
            written = write(producer, partition);
        }
        int follower = placements.get(0).followers().get(0);

        ConsumerSettings settings = lab.consumerSettings();
        Traffic read = read(settings, partition);
        Traffic readInRack = read(settings.with(ConsumerConfig.CLIENT_RACK_CONFIG, "rack-" + follower), partition);
        return new Result(placements, written, read, follower, readInRack);
    }

    private static List<Placement> placements(String label, List<PartitionInfo> partitions) {
        return partitions.stream()
                .sorted(Comparator.comparingInt(PartitionInfo::partition))
                .map(each -> new Placement(
                        label + "-" + each.partition(),
                        each.leader().id(),
                        Stream.of(each.replicas()).map(Node::id).toList()))
                .toList();
    }

    private static Traffic write(KafkaProducer<String, String> producer, TopicPartition partition) {
        var record = new ProducerRecord<String, String>(partition.topic(), partition.partition(), null, VALUE);
        var sends = Stream.generate(() -> producer.send(record)).limit(RECORDS).toList();
        sends.forEach(send -> Deadline.get("every replica to take a record", send));
        return Traffic.of(producer.metrics(), "outgoing-byte-total");
    }

    private static Traffic read(ConsumerSettings settings, TopicPartition partition) {
        try (var consumer = new KafkaConsumer<String, String>(settings.toMap())) {
            consumer.assign(List.of(partition));
            Polling.take(RECORDS, () -> consumer.poll(Polling.TIMEOUT));
            return Traffic.of(consumer.metrics(), "incoming-byte-total");
        }
    }

    /** The brokers that hold one partition. */
    public record Placement(String partition, int leader, List<Integer> replicas) {
        List<Integer> followers() {
            return replicas.stream().filter(broker -> broker != leader).toList();
        }
    }

    /** A client's bytes to or from brokers 1, 2 and 3, by its own metrics. */
    public record Traffic(List<Long> bytes) {
        static Traffic of(Map<MetricName, ? extends Metric> metrics, String name) {
            return new Traffic(IntStream.rangeClosed(1, BROKERS)
                    .mapToObj(broker -> metrics.values().stream()
                            .filter(metric -> metric.metricName().name().equals(name))
                            .filter(metric -> ("node-" + broker)
                                    .equals(metric.metricName().tags().get("node-id")))
                            .mapToLong(metric -> ((Number) metric.metricValue()).longValue())
                            .sum())
                    .toList());
        }

        /** The brokers with enough traffic for even one record. The rest is metadata. */
        public List<Integer> carriers() {
            return IntStream.rangeClosed(1, BROKERS)
                    .filter(broker -> bytes.get(broker - 1) >= VALUE.length())
                    .boxed()
                    .toList();
        }
    }

    /** Where the partitions are, and the traffic for the first of them. */
    public record Result(List<Placement> placements, Traffic written, Traffic read, int rack, Traffic readInRack)
            implements Observation {
        @Override
        public void narrate(Narrator out) {
            Table roles = new Table("partition", "leader", "followers");
            placements.forEach(each -> roles.row(each.partition(), each.leader(), each.followers()));
            out.table(roles);
            out.blank();
            Table traffic = new Table("bytes for " + placements.get(0).partition(), "broker 1", "broker 2", "broker 3");
            row(traffic, "producer", written);
            row(traffic, "consumer", read);
            row(traffic, "consumer with client.rack=rack-" + rack, readInRack);
            out.table(traffic);
            out.answer(
                    "The producer wrote to %s. The consumer read from %s, and with client.rack from %s.",
                    role(written), role(read), role(readInRack));
        }

        private static void row(Table table, String client, Traffic traffic) {
            table.row(client, traffic.bytes.get(0), traffic.bytes.get(1), traffic.bytes.get(2));
        }

        private String role(Traffic traffic) {
            return String.join(
                    " and ",
                    traffic.carriers().stream()
                            .map(broker -> broker == placements.get(0).leader() ? "the leader" : "a follower")
                            .toList());
        }
    }
}
