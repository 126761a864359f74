package kafkalab.benchmark.speed;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import kafkalab.benchmark.speed.contenders.Contender;
import kafkalab.benchmark.speed.contenders.Setup;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** What a contender's JVM is to consume. It travels there as the arguments of a main method. */
record ContenderPlan(Contender contender, Workload workload, String broker, String topic, String group, int records) {
    static ContenderPlan of(String[] args) {
        return new ContenderPlan(
                Contender.valueOf(args[0]),
                Section.workload(args[1]),
                args[2],
                args[3],
                args[4],
                Integer.parseInt(args[5]));
    }

    String[] toArgs() {
        return new String[] {contender.name(), workload.name, broker, topic, group, Integer.toString(records)};
    }

    AutoCloseable start(Consumer<Stamp> handler) {
        return start(Map.of(), handler);
    }

    AutoCloseable start(Map<String, Object> settings, Consumer<Stamp> handler) {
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
