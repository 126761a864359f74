package kafkalab.threads;

import java.util.List;
import kafkalab.support.GroupMode;
import kafkalab.support.Lesson;
import kafkalab.support.run.LessonCommand;
import kafkalab.threads.experiments.Assignors;
import kafkalab.threads.experiments.BrokerLoad;
import kafkalab.threads.experiments.CleanStop;
import kafkalab.threads.experiments.GrowTopic;
import kafkalab.threads.experiments.HandOff;
import kafkalab.threads.experiments.Keyless;
import kafkalab.threads.experiments.LiveGroup;
import kafkalab.threads.experiments.RebalanceCost;
import kafkalab.threads.experiments.SharedClients;
import kafkalab.threads.experiments.SlowHandler;
import kafkalab.threads.experiments.Standby;
import kafkalab.threads.experiments.TenOverThree;
import kafkalab.threads.experiments.Throughput;
import kafkalab.threads.experiments.WriteSpeed;
import kafkalab.threads.spring.SpringBoot;
import kafkalab.threads.spring.TrustedPackages;

/** Lesson 03. Run it with no arguments for every experiment in order, or with the names of those you want. */
public final class ConsumerMain {
    /** Kafka's default. Change it to see the same experiments under another protocol. */
    private static final GroupMode MODE = GroupMode.CLASSIC_EAGER;

    private ConsumerMain() {}

    public static Lesson lesson() {
        return new Lesson(
                "03-multi-consumer-threads",
                "One consumer per thread",
                List.of(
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
                        new HandOff(),
                        // Spring Boot
                        new SpringBoot(),
                        new TrustedPackages(),
                        // Only by name
                        new LiveGroup()));
    }

    public static void main(String[] args) {
        System.exit(LessonCommand.run(lesson(), args));
    }
}
