package kafkalab.threads.experiments.spring;

import kafkalab.threads.spring.OrderListener;
import kafkalab.threads.experiments.Assignments;
import kafkalab.threads.experiments.Settings;
import kafkalab.threads.RecordHandler;
import kafkalab.threads.ConsumerGroup;
import kafkalab.threads.spring.Order;
import kafkalab.threads.spring.OrdersApplication;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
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
        List<String> deadLetterTopic = List.of(lab.topics().create(topic + "-dlt", 1, Map.of()));
        List<ProducerRecord<String, String>> records = List.of(
                new ProducerRecord<>(topic, 0, null, "{\"id\":1,\"item\":\"tea\"}"),
                new ProducerRecord<>(topic, 0, null, "{\"id\":2,"),
                new ProducerRecord<>(topic, 0, null, "{\"id\":3,\"item\":\"milk\"}"),
                TrustedPackages.namingAnotherClass(topic));
        List<String> deadLetters = new CopyOnWriteArrayList<>();
        RecordHandler<String, String> collect = record -> deadLetters.add(record.value());
        try (var reader = ConsumerGroup.start(
                        1, Settings.newGroup(lab, GroupMode.CLASSIC_EAGER), deadLetterTopic, collect);
                var application = RunningApplication.start(lab, topic)) {
            lab.groups().awaitSettled(application.group(), THREADS, PARTITIONS);
            lab.send(records);
            OrderListener listener = application.context().getBean(OrderListener.class);
            Deadline.until("the listener", () -> listener.orders().size() + deadLetters.size() >= records.size());
            ConsumerGroupDescription group = lab.groups().describe(application.group());
            return new Result(group.partitionAssignor(), shares(group), listener.orders(), List.copyOf(deadLetters));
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
