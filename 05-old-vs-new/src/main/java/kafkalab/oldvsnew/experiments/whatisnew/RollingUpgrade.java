package kafkalab.oldvsnew.experiments.whatisnew;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.LoopThread;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import kafkalab.support.history.Verdict;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;

/** Moves a group from the classic protocol to KIP-848, one member at a time, while records keep coming. */
public record RollingUpgrade() implements Experiment<RollingUpgrade.Result> {
    private static final int PARTITIONS = 4;

    @Override
    public String name() {
        return "upgrade-to-kip-848";
    }

    @Override
    public String question() {
        return "Two classic members are restarted in turn with group.protocol=consumer. Must the group stop for it?";
    }

    @Override
    public Result run(Lab lab) {
        lab.requireLabBroker("needs KIP-848 with quick heartbeats");
        History history = lab.history("A and B are replaced by C and D, which use KIP-848");
        List<Step> steps = new ArrayList<>();
        try (var producer = lab.producer(new StringSerializer(), new StringSerializer())) {
            LiveGroup group = new LiveGroup(lab, lab.topic("orders", PARTITIONS), lab.group("shop"), producer, history);
            try (LoopThread a = group.join("A", GroupMode.CLASSIC_EAGER);
                    LoopThread b = group.join("B", GroupMode.CLASSIC_EAGER)) {
                steps.add(group.settle("A and B"));
                a.close();
                try (LoopThread c = group.join("C", GroupMode.KIP_848)) {
                    steps.add(group.settle("C replaces A"));
                    b.close();
                    try (LoopThread d = group.join("D", GroupMode.KIP_848)) {
                        steps.add(group.settle("D replaces B"));
                        return new Result(steps, history);
                    }
                }
            }
        }
    }

    private record LiveGroup(
            Lab lab, String topic, String group, KafkaProducer<String, String> producer, History history) {
        LoopThread join(String name, GroupMode mode) {
            Map<String, Object> config =
                    lab.consumerSettings().mode(mode).group(group).toMap();
            Recorder recorder = history.member(name);
            AtomicBoolean stopped = new AtomicBoolean();
            Runnable loop = () -> {
                try (var consumer = new KafkaConsumer<String, String>(config)) {
                    var listener = new CommitOnRevoke(consumer, recorder, new HashMap<>());
                    consumer.subscribe(List.of(topic), listener);
                    while (!stopped.get()) {
                        var batch = consumer.poll(Duration.ofMillis(20));
                        batch.forEach(recorder::processed);
                        listener.done().putAll(batch.nextOffsets());
                    }
                }
            };
            return LoopThread.start(name, loop, () -> stopped.set(true));
        }

        /** Sends orders until two members share the partitions, and then until they have caught up. */
        Step settle(String what) {
            Deadline.until("the group to settle after this step: " + what, () -> {
                sendToEachPartition();
                return lab.groups().isSettled(group, 2, PARTITIONS);
            });
            sendToEachPartition();
            long sent = history.events(Event.Kind.PRODUCED).size();
            Deadline.until(sent + " orders to be processed", () -> history.finishedRecords() == sent);
            ConsumerGroupDescription seen = lab.groups().describe(group);
            long upgraded = seen.members().stream()
                    .filter(member -> member.upgraded().orElse(false))
                    .count();
            return new Step(what, seen.type(), seen.members().size() - upgraded, upgraded, sent);
        }

        private void sendToEachPartition() {
            for (int partition = 0; partition < PARTITIONS; partition++) {
                var sent = producer.send(new ProducerRecord<>(topic, partition, null, "order"));
                history.produced(Deadline.get("the broker to take an order", sent), null);
            }
        }
    }

    /** The same listener serves both protocols. */
    private record CommitOnRevoke(
            KafkaConsumer<String, String> consumer, Recorder recorder, Map<TopicPartition, OffsetAndMetadata> done)
            implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            recorder.onPartitionsAssigned(partitions);
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            consumer.commitSync(done);
            recorder.committed(done);
            done.clear();
            recorder.onPartitionsRevoked(partitions);
        }

        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            done.clear();
            recorder.onPartitionsLost(partitions);
        }
    }

    /** The group after one step, as the broker describes it. */
    public record Step(String what, GroupType type, long classicMembers, long kip848Members, long processed) {}

    public record Result(List<Step> steps, History history) implements Observation {
        public Verdict verdict() {
            return history.check();
        }

        @Override
        public void narrate(Narrator out) {
            Table table = new Table("step", "group type", "classic members", "KIP-848 members", "orders so far");
            steps.forEach(step ->
                    table.row(step.what(), step.type(), step.classicMembers(), step.kip848Members(), step.processed()));
            out.table(table);
            out.blank();
            out.owners(history);
            boolean mixed = steps.stream().anyMatch(step -> step.classicMembers() > 0 && step.kip848Members() > 0);
            out.answer(
                    "%s. %s.",
                    mixed ? "No: members of both protocols shared the group" : "The protocols never shared the group",
                    verdict());
        }
    }
}
