package kafkalab.benchmark.speed;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import kafkalab.benchmark.speed.contenders.Contender;
import kafkalab.benchmark.speed.contenders.Setup;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** What a contender's JVM is to consume. A workload holds functions, so only its name travels there. */
record ContenderPlan(Contender contender, String workloadName, String broker, String topic, String group, int records)
        implements Serializable {
    Workload workload() {
        return Section.workload(workloadName);
    }

    AutoCloseable start(Consumer<Stamp> handler) {
        return start(Map.of(), handler);
    }

    AutoCloseable start(Map<String, Object> settings, Consumer<Stamp> handler) {
        Workload workload = workload();
        Map<String, Object> client = new HashMap<>(settings);
        client.put(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, broker);
        client.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        if (workload.kip848) {
            client.put(ConsumerConfig.GROUP_PROTOCOL_CONFIG, "consumer");
        }
        return contender.start(new Setup(
                client,
                topic,
                workload.partitions,
                workload.workers,
                workload.ordering,
                workload.virtualThreads,
                workload.work == Work.NONE,
                value -> handler.accept(Stamp.of(value))));
    }
}
