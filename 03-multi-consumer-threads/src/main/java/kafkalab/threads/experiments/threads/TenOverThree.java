package kafkalab.threads.experiments.threads;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.threads.ConsumerGroup;
import kafkalab.threads.RecordHandler;
import kafkalab.threads.experiments.Assignments;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Three threads read a topic of ten partitions. */
public record TenOverThree(GroupMode mode) implements Experiment<TenOverThree.Result> {
    private static final int PARTITIONS = 10;
    private static final int RECORDS = 600;

    @Override
    public String name() {
        return "ten-over-three";
    }

    @Override
    public String question() {
        return "Three threads, a consumer each, read ten partitions. Who gets what?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("orders", PARTITIONS);
        String id = lab.group("threads");
        Map<String, Object> config = lab.consumerSettings().mode(mode).group(id).toMap();
        Map<String, List<ConsumerRecord<String, String>>> byThread = new ConcurrentHashMap<>();
        CountDownLatch remaining = new CountDownLatch(RECORDS);
        RecordHandler<String, String> handler = record -> {
            byThread.computeIfAbsent(Thread.currentThread().getName(), name -> new ArrayList<>())
                    .add(record);
            remaining.countDown();
        };
        try (ConsumerGroup group = ConsumerGroup.start(3, config, List.of(topic), handler)) {
            lab.groups().awaitSettled(id, 3, PARTITIONS);
            lab.send(SampleData.roundRobin(topic, PARTITIONS, RECORDS));
            Deadline.await("every record", remaining);
        }
        return new Result(new TreeMap<>(byThread)
                .entrySet().stream()
                        .map(each -> new Share(each.getKey(), each.getValue()))
                        .toList());
    }

    /** What one thread handled, in the order that it did. */
    public record Share(String thread, List<ConsumerRecord<String, String>> records) {
        public Set<TopicPartition> partitions() {
            return records.stream()
                    .map(record -> new TopicPartition(record.topic(), record.partition()))
                    .collect(Collectors.toSet());
        }

        public boolean inOrder() {
            Map<Integer, Long> last = new HashMap<>();
            return records.stream().allMatch(record -> {
                Long before = last.put(record.partition(), record.offset());
                return before == null || before < record.offset();
            });
        }
    }

    /** Each thread's share. */
    public record Result(List<Share> shares) implements Observation {
        public String split() {
            return Assignments.split(shares.stream().map(Share::partitions).toList());
        }

        @Override
        public void narrate(Narrator out) {
            Table table = new Table("thread", "partitions", "records", "each partition in order");
            shares.forEach(share -> table.row(
                    share.thread(),
                    Assignments.numbers(share.partitions()),
                    share.records().size(),
                    share.inOrder() ? "yes" : "no"));
            out.table(table);
            out.answer("The partitions split %s. A group shares out partitions, not records.", split());
        }
    }
}
