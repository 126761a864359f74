package kafkalab.threads.experiments.spring;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.threads.experiments.Assignments;
import kafkalab.threads.spring.Order;
import kafkalab.threads.spring.OrdersApplication;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** Starts {@link OrdersApplication} on ten partitions, and sends it orders with a broken one among them. */
public final class SpringBoot implements Experiment<SpringBoot.Result> {
    private static final int PARTITIONS = 10;
    private static final int THREADS = 3;

    @Override
    public String name() {
        return "spring-boot";
    }

    @Override
    public String question() {
        return "What does Spring make of listener.concurrency: 3, and of a record that is not JSON?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("orders", PARTITIONS);
        lab.topics().create(topic + "-dlt", 1, Map.of());
        List<ProducerRecord<String, String>> records = List.of(
                new ProducerRecord<>(topic, 0, null, "{\"id\":1,\"item\":\"tea\"}"),
                new ProducerRecord<>(topic, 0, null, "{\"id\":2,"),
                new ProducerRecord<>(topic, 0, null, "{\"id\":3,\"item\":\"milk\"}"),
                TrustedPackages.namingAnotherClass(topic));
        try (var application = RunningApplication.start(lab, topic)) {
            lab.groups().awaitSettled(application.group(), THREADS, PARTITIONS);
            lab.send(records);
            application.awaitCommit(records.size());
            ConsumerGroupDescription group = lab.groups().describe(application.group());
            return new Result(
                    group.partitionAssignor(), shares(group), application.orders(), application.deadLetters());
        }
    }

    private static List<Set<TopicPartition>> shares(ConsumerGroupDescription group) {
        return group.members().stream()
                .sorted(Comparator.comparing(MemberDescription::clientId))
                .map(member -> member.assignment().topicPartitions())
                .toList();
    }

    /** The group as the broker sees it, what the listener got, and what went to the dead-letter topic. */
    public record Result(
            String assignor, List<Set<TopicPartition>> shares, List<Order> orders, List<String> deadLetters)
            implements Observation {
        @Override
        public void narrate(Narrator out) {
            Table table = new Table("consumer", "partitions, by " + assignor);
            for (int i = 0; i < shares.size(); i++) {
                table.row(i + 1, Assignments.numbers(shares.get(i)));
            }
            out.table(table);
            out.line("listener got: %s", orders);
            out.line("dead letters: %s", String.join(" and ", deadLetters));
            out.answer(
                    "%d consumers split the partitions %s. The listener got %d orders, and %d went to the dead-letter topic.",
                    shares.size(), Assignments.split(shares), orders.size(), deadLetters.size());
        }
    }
}
