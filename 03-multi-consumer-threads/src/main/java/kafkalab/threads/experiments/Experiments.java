package kafkalab.threads.experiments;

import kafkalab.threads.experiments.rebalances.RebalanceCost;
import kafkalab.threads.experiments.scaling.Throughput;
import kafkalab.threads.experiments.rebalances.SlowHandler;
import kafkalab.threads.experiments.watching.LiveGroup;
import kafkalab.threads.experiments.scaling.BrokerLoad;
import kafkalab.threads.experiments.threads.SharedClients;
import kafkalab.threads.experiments.scaling.WriteSpeed;
import kafkalab.threads.experiments.partitions.GrowTopic;
import kafkalab.threads.experiments.spring.TrustedPackages;
import kafkalab.threads.experiments.threads.TenOverThree;
import kafkalab.threads.experiments.spring.SpringBoot;
import kafkalab.threads.experiments.partitions.Assignors;
import kafkalab.threads.experiments.partitions.Standby;
import kafkalab.threads.experiments.threads.CleanStop;
import kafkalab.threads.experiments.partitions.Keyless;
import java.util.List;
import kafkalab.support.GroupMode;
import kafkalab.support.Lesson;
import kafkalab.support.run.LessonCommand;

/** Lesson 03. Run it with no arguments for every experiment in order, or with the names of those you want. */
public final class Experiments {
    /** Kafka's default. Change it to see the same experiments under another protocol. */
    private static final GroupMode MODE = GroupMode.CLASSIC_EAGER;

    private Experiments() {}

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

    public static void runAndExit(String[] args) {
        System.exit(LessonCommand.run(lesson(), args));
    }
}
