package kafkalab.benchmark.speed;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kafkalab.benchmark.Machine;
import kafkalab.benchmark.speed.contenders.Contender;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.ChildTask;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The broker's side of the benchmark: it fills topics, and starts a JVM for each contender. For one thread. */
final class Bench {
    private final Lab lab;
    private final double scale;
    private final List<String> jvmFlags;
    private final Map<String, WorkloadWriter> backlogs = new HashMap<>();

    Bench(Lab lab, double scale, List<String> jvmFlags) {
        this.lab = lab;
        this.scale = scale;
        this.jvmFlags = jvmFlags;
    }

    Lab lab() {
        return lab;
    }

    /** A number of records, times {@code --scale}. */
    int scaled(double records) {
        return (int) Math.ceil(records * scale);
    }

    /** A new, empty topic, and the records for it. */
    WorkloadWriter writer(Workload workload, int records) {
        return new WorkloadWriter(workload, lab.topic(workload.name, workload.partitions), records);
    }

    /** A full topic, which all runs share. */
    WorkloadWriter backlog(Workload workload, int records) {
        return backlogs.computeIfAbsent(workload.name + "/" + records, unused -> fill(writer(workload, records)));
    }

    private WorkloadWriter fill(WorkloadWriter writer) {
        // A batch is sent only when it is full, so the log is the same however busy the machine is.
        try (var producer = producer(1_000)) {
            while (writer.hasNext()) {
                writer.sendNext(producer);
            }
            writer.flush(producer);
        }
        return writer;
    }

    KafkaProducer<String, byte[]> producer(int lingerMillis) {
        Map<String, Object> config = lab.connection();
        config.put(ProducerConfig.LINGER_MS_CONFIG, lingerMillis);
        return new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer());
    }

    /** A plan in a new group. */
    ContenderPlan plan(Workload workload, Contender contender, WorkloadWriter writer) {
        String group = lab.group(workload.name);
        if (contender == Contender.SHARE) {
            lab.groups().configure(group, Map.of("share.auto.offset.reset", "earliest"));
        }
        return new ContenderPlan(
                contender, workload.name, lab.cluster().address(), writer.topic(), group, writer.records());
    }

    /** Waits until the group's commits say that the whole topic is done. */
    void awaitCommitted(ContenderPlan plan) {
        Map<TopicPartition, Long> ends = lab.topics().endOffsets(plan.topic(), plan.workload().partitions);
        Deadline.until("the group to commit the whole topic", () -> {
            Map<TopicPartition, Long> committed = lab.groups().committed(plan.group());
            return ends.entrySet().stream().allMatch(end -> committed.getOrDefault(end.getKey(), 0L) >= end.getValue());
        });
    }

    ChildJvm start(ContenderPlan plan, MeasuringTask.Measurement measurement) {
        return jvm(plan, new MeasuringTask(plan, measurement)).start();
    }

    ChildJvm.Builder jvm(ContenderPlan plan, ChildTask task) {
        return ChildJvm.of(task).classPath(classPathOf(plan.contender())).flags(jvmFlags);
    }

    /** Parallel Consumer does not run on our version of kafka-clients. The build puts an older one aside for it. */
    private static String classPathOf(Contender contender) {
        String ours = System.getProperty("java.class.path");
        if (contender != Contender.PARALLEL) {
            return ours;
        }
        String older = Machine.checkout().resolve("kit/benchmark/target/older-client") + File.separator + "*";
        return Stream.concat(
                        Stream.of(older),
                        Stream.of(ours.split(File.pathSeparator))
                                .filter(entry -> !new File(entry).getName().startsWith("kafka-clients-")))
                .collect(joining(File.pathSeparator));
    }
}
