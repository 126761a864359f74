package kafkalab.subscribe.experiments.model;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** Deals twelve records to three partitions, and reads them back with a whole poll loop. */
public record PartitionLog(GroupMode mode) implements Experiment<PartitionLog.Result> {
    private static final int RECORDS = 12;

    @Override
    public String name() {
        return "partitions";
    }

    @Override
    public String question() {
        return "Orders 0 to 11 are dealt to three partitions. In what order do they arrive?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("orders", 3);
        lab.send(SampleData.roundRobin(topic, 3, RECORDS));

        List<Arrival> arrivals = new ArrayList<>();
        Deadline deadline = Deadline.waitingFor(RECORDS + " orders");
        Map<String, Object> config =
                lab.consumerSettings().mode(mode).group(lab.group("shop")).toMap();
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            consumer.subscribe(List.of(topic));
            while (arrivals.size() < RECORDS) {
                deadline.check();
                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMillis(100))) {
                    int order = Integer.parseInt(record.value().replace("order-", ""));
                    arrivals.add(new Arrival(record.partition(), record.offset(), order));
                }
            }
        }
        return new Result(arrivals);
    }

    /** One order, and where in the topic it is. */
    public record Arrival(int partition, long offset, int order) {}

    /** The orders as poll returned them. */
    public record Result(List<Arrival> arrivals) implements Observation {
        public List<Integer> orders() {
            return arrivals.stream().map(Arrival::order).toList();
        }

        public Result in(int partition) {
            return new Result(arrivals.stream()
                    .filter(each -> each.partition() == partition)
                    .toList());
        }

        public List<Long> offsets() {
            return arrivals.stream().map(Arrival::offset).toList();
        }

        private boolean isInOrder() {
            return orders().equals(orders().stream().sorted().toList());
        }

        @Override
        public void narrate(Narrator out) {
            List<Integer> partitions = arrivals.stream()
                    .map(Arrival::partition)
                    .distinct()
                    .sorted()
                    .toList();
            Table table = new Table("partition", "offsets", "orders");
            partitions.forEach(each -> table.row(each, in(each).offsets(), in(each).orders()));
            out.table(table);
            out.line("as they arrived: %s", orders());
            out.answer(
                    "Within each partition: %s. Across the topic: %s.",
                    inWords(partitions.stream().allMatch(each -> in(each).isInOrder())), inWords(isInOrder()));
        }

        private static String inWords(boolean inOrder) {
            return inOrder ? "in the order sent" : "out of order";
        }
    }
}
