package kafkalab.benchmark.speed;

import java.time.Duration;
import java.util.Map;
import kafkalab.benchmark.speed.contenders.Contender;
import kafkalab.support.Deadline;
import kafkalab.support.process.ChildJvm;

/** Measures the CPU that a contender uses once it has read its topic's only record. */
record Idle(Workload workload) implements Scenario {
    private static final Duration COMPILER_SETTLES = Duration.ofSeconds(1);
    private static final Duration WATCHED = Duration.ofSeconds(3);

    @Override
    public Map<Metric, Double> run(Bench bench, Contender contender) {
        ContenderPlan plan = bench.plan(workload, contender, bench.backlog(workload, workload.records));
        try (ChildJvm child = bench.start(plan, Idle::measure)) {
            return MeasuringTask.resultOf(child);
        }
    }

    private static Map<Metric, Double> measure(ContenderPlan plan) {
        Tally tally = new Tally(plan);
        plan.start(stamp -> {
            tally.started(stamp);
            tally.finished(stamp);
        });
        tally.await();
        Deadline.pause(COMPILER_SETTLES);
        Tally.Moment before = Tally.Moment.now();
        Deadline.pause(WATCHED);
        Tally.Moment idle = Tally.Moment.now().minus(before);
        return Map.of(Metric.IDLE_CPU, 100.0 * (double) idle.cpuNanos() / (double) idle.nanos());
    }
}
