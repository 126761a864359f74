package kafkalab.oldvsnew.experiments.whatisnew;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.LoopThread;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;

/** Three members of a share group read one partition, whose first record is slow. */
public record SharedPartition() implements Experiment<SharedPartition.Result> {
    private static final int MEMBERS = 3;
    private static final int CUSTOMERS = 4;
    private static final int ORDERS = 16;

    /**
     * A poll that finds nothing asks a background thread to fetch. Two such requests can still be on their way when a
     * record comes, so a member may hold this many records beyond the one that its poll returned.
     */
    private static final int FETCHED_AHEAD = 2;

    @Override
    public String name() {
        return "share-group";
    }

    @Override
    public String question() {
        return "Three share consumers read one partition, and customer-0's first order is slow. Who works, and do"
                + " that customer's other orders wait?";
    }

    @Override
    public Result run(Lab lab) {
        Map<String, Object> config = ShareSettings.forGroup(lab, lab.group("packers"))
                // By default a member takes whole producer batches, and the first to ask would get all the records.
                .with(ConsumerConfig.SHARE_ACQUIRE_MODE_CONFIG, "record_limit")
                .with(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1)
                .toMap();
        String topic = lab.topic("orders", 1);
        History history = lab.history("Three share consumers on one partition");
        lab.send(SampleData.keyed(topic, CUSTOMERS, ORDERS), history);

        Packers packers = new Packers(config, topic, history, new CountDownLatch(MEMBERS));
        try (LoopThread a = packers.join("A");
                LoopThread b = packers.join("B");
                LoopThread c = packers.join("C")) {
            Deadline.until(ORDERS + " orders to be packed", () -> history.finishedRecords() == ORDERS);
        }
        return new Result(history);
    }

    private record Packers(Map<String, Object> config, String topic, History history, CountDownLatch allBusy) {
        LoopThread join(String name) {
            Recorder recorder = history.member(name);
            AtomicBoolean stopped = new AtomicBoolean();
            Runnable loop = () -> {
                try (var consumer = new KafkaShareConsumer<String, String>(config)) {
                    consumer.subscribe(List.of(topic));
                    while (!stopped.get()) {
                        for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMillis(20))) {
                            recorder.process(record, () -> pack(record));
                            consumer.acknowledge(record, AcknowledgeType.ACCEPT);
                        }
                    }
                }
            };
            return LoopThread.start(name, loop, () -> stopped.set(true));
        }

        private void pack(ConsumerRecord<String, String> record) {
            // Nobody finishes until everybody has joined, so the quickest to join does not do it all.
            allBusy.countDown();
            Deadline.await(MEMBERS + " members to hold a record each", allBusy);
            if (record.offset() == 0) {
                // Nobody else can have what this member fetched ahead. The rest includes an order of customer-0.
                Deadline.until("the other orders", () -> history.finishedRecords() >= ORDERS - 1 - FETCHED_AHEAD);
            }
            Deadline.pause(Duration.ofMillis(20));
        }
    }

    public record Result(History history) implements Observation {
        public Map<String, List<Long>> offsetsByMember() {
            return history.events(Event.Kind.FINISHED).stream()
                    .collect(Collectors.groupingBy(
                            Event::member, TreeMap::new, Collectors.mapping(Event::offset, Collectors.toList())));
        }

        /** The offsets of customer-0, in the order in which they finished. */
        public List<Long> firstCustomer() {
            return history.events(Event.Kind.FINISHED).stream()
                    .filter(event -> "customer-0".equals(event.key()))
                    .map(Event::offset)
                    .toList();
        }

        @Override
        public void narrate(Narrator out) {
            Table table = new Table("member", "offsets");
            offsetsByMember().forEach((member, offsets) -> table.row(member, offsets));
            out.table(table);
            out.verdict(history.check());
            boolean inOrder =
                    firstCustomer().equals(firstCustomer().stream().sorted().toList());
            out.answer(
                    "%d members worked on the one partition. The orders of customer-0 finished %s: %s.",
                    offsetsByMember().size(), inOrder ? "in order" : "out of order", firstCustomer());
        }
    }
}
