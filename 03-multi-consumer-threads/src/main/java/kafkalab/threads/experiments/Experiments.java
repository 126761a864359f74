package kafkalab.threads.experiments;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafkalab.support.GroupMode;
import kafkalab.support.Lesson;
import kafkalab.support.PlainProgram;
import kafkalab.support.SampleData;
import kafkalab.support.run.LessonCommand;
import kafkalab.threads.ConsumerMain;
import kafkalab.threads.experiments.partitions.Assignors;
import kafkalab.threads.experiments.partitions.GrowTopic;
import kafkalab.threads.experiments.partitions.Keyless;
import kafkalab.threads.experiments.partitions.Standby;
import kafkalab.threads.experiments.rebalances.RebalanceCost;
import kafkalab.threads.experiments.rebalances.SlowHandler;
import kafkalab.threads.experiments.scaling.BrokerLoad;
import kafkalab.threads.experiments.scaling.Throughput;
import kafkalab.threads.experiments.scaling.WriteSpeed;
import kafkalab.threads.experiments.spring.SpringBoot;
import kafkalab.threads.experiments.spring.TrustedPackages;
import kafkalab.threads.experiments.threads.CleanStop;
import kafkalab.threads.experiments.threads.SharedClients;
import kafkalab.threads.experiments.threads.TenOverThree;
import kafkalab.threads.experiments.watching.LiveGroup;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** Lesson 03's experiments, in teaching order. */
public final class Experiments {
    /** Kafka's default. Change it to try another protocol, in the experiments that take one. */
    private static final GroupMode MODE = GroupMode.CLASSIC_EAGER;

    private Experiments() {}

    public static Lesson lesson() {
        return new Lesson(
                "03-multi-consumer-threads",
                "One consumer per thread",
                List.of(
                        program(),
                        // Threads
                        new SharedClients(MODE),
                        new TenOverThree(MODE),
                        new CleanStop(MODE),
                        // Partitions
                        new Standby(MODE),
                        new GrowTopic(MODE),
                        new Keyless(),
                        new Assignors(),
                        // Rebalances
                        new RebalanceCost(),
                        new SlowHandler(MODE),
                        // Where threads stop helping
                        new Throughput(MODE),
                        new BrokerLoad(),
                        new WriteSpeed(),
                        // Spring Boot
                        new SpringBoot(),
                        new TrustedPackages(),
                        // Only by name
                        new LiveGroup()));
    }

    public static PlainProgram program() {
        return new PlainProgram(Experiments::consumeOnceAllHaveJoined, lab -> {
            String topic = lab.topic("orders", 3);
            lab.send(SampleData.roundRobin(topic, 3, 6));
            return topic;
        });
    }

    /** The lab's broker does not wait 3 s for more members, so the first would read all six orders alone. */
    private static void consumeOnceAllHaveJoined(Map<String, Object> connection, String topic, String group) {
        Map<String, Object> slowFetch = new HashMap<>(connection);
        slowFetch.put(ConsumerConfig.FETCH_MIN_BYTES_CONFIG, 1_000_000);
        slowFetch.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 500);
        slowFetch.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 100);
        ConsumerMain.consume(slowFetch, topic, group);
    }

    /** For the Run button of {@code OrdersApplication}. */
    public static void runSpringBootAndExit(String[] args) {
        System.exit(LessonCommand.run(new Lesson(lesson().id(), "Spring Boot", List.of(new SpringBoot())), args));
    }

    /** With no arguments it runs every experiment in order, and otherwise those that are named. */
    public static void runAndExit(String[] args) {
        System.exit(LessonCommand.run(lesson(), args));
    }
}
