package kafkalab.benchmark.speed;

import java.util.Map;
import kafkalab.benchmark.speed.contenders.Contender;

/** One thing to measure: a workload, and what is done with it. */
interface Scenario {
    Workload workload();

    default String name() {
        return workload().name;
    }

    /** Called once, before the first run. */
    default void warmUp(Bench bench) {}

    /** Measures one contender once, in a fresh JVM. A broken order throws; so does a loss, unless it is counted. */
    Map<Metric, Double> run(Bench bench, Contender contender);
}
