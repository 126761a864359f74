package kafkalab.benchmark.faults;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import kafkalab.pool.experiments.steps.Step;
import kafkalab.support.GroupMode;
import org.apache.kafka.common.config.TopicConfig;

/** One run. The seed fixes the records and the faults; how the processes interleave is up to the machine. */
record Scenario(Step step, GroupMode mode, long seed, int records, int faults) {
    static final int MEMBERS = 3;
    static final int BROKERS = 3;
    static final int PARTITIONS = 12;
    static final Map<String, String> TOPIC_SETTINGS = Map.of(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, "2");

    /** Kafka's default is 45 s. */
    static final Duration SESSION = Duration.ofSeconds(2);

    /** A rebalance starts within one heartbeat of 100 ms, and takes about as long again. */
    private static final int LONGEST_DELAY_MILLIS = 200;

    /**
     * A fault, with all that is left to chance in it.
     *
     * @param seat which member it hits
     * @param partition whose leader it hits
     * @param delay how far into a rebalance
     */
    record Strike(Fault fault, int seat, int partition, Duration delay) {}

    /** Rounds of every fault, each shuffled. The modes start a third of a round apart, so short runs share it out. */
    List<Strike> strikes() {
        Random random = new Random(seed);
        List<Strike> strikes = new ArrayList<>();
        while (strikes.size() < faults) {
            List<Fault> round = new ArrayList<>(List.of(Fault.values()));
            round.removeIf(fault -> fault.isOnlyForThePool() && step != Step.POOL);
            // A broker takes seconds to restart, and these steps need no such help to lose records.
            round.removeIf(fault -> fault.hitsABroker() && isMeantToLoseRecords());
            Collections.shuffle(round, random);
            Collections.rotate(round, List.of(GroupMode.values()).indexOf(mode) * round.size() / 3);
            for (Fault fault : round) {
                Duration delay = Duration.ofMillis(random.nextInt(LONGEST_DELAY_MILLIS));
                strikes.add(new Strike(fault, random.nextInt(MEMBERS), random.nextInt(PARTITIONS), delay));
            }
        }
        return strikes.subList(0, faults);
    }

    /** Only the pool has a dead-letter topic, so only the pool is sent records that can never succeed. */
    boolean hasBadRecords() {
        return step == Step.POOL;
    }

    boolean isMeantToLoseRecords() {
        return step == Step.AUTO_COMMIT || step == Step.HIGHEST_OFFSET;
    }
}
