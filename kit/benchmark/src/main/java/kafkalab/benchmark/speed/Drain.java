package kafkalab.benchmark.speed;

import java.lang.management.ManagementFactory;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import kafkalab.benchmark.speed.contenders.Contender;
import kafkalab.support.process.ChildJvm;

/** Works through a topic that is already full. */
record Drain(Workload workload) implements Scenario {
    @Override
    public Map<Metric, Double> run(Bench bench, Contender contender) {
        WorkloadWriter whole = bench.backlog(workload, bench.scaled(workload.records));
        WorkloadWriter backlog = bench.backlog(workload, bench.scaled(workload.records * shareFor(contender)));
        try (ChildJvm child = bench.start(bench.plan(workload, contender, backlog), Drain::measure)) {
            Map<Metric, Double> result = MeasuringTask.resultOf(child);
            if (workload.work != Work.NONE) {
                result.put(Metric.SHARE_OF_LIMIT, 100 * result.getOrDefault(Metric.RATE, 0.0) / whole.limit());
            }
            if (backlog.records() < whole.records()) {
                result.remove(Metric.CPU); // The JVM's warm-up would be spread over fewer records.
            }
            return result;
        }
    }

    /** A contender with fewer threads gets that much less to sleep through, or one run would take minutes. */
    private double shareFor(Contender contender) {
        double threads = contender.threads(workload.partitions, workload.workers);
        return workload.work == Work.SLEEP ? Math.min(1, threads / workload.workers) : 1;
    }

    private static Map<Metric, Double> measure(ContenderPlan plan) {
        Workload workload = plan.workload();
        Tally tally = new Tally(plan);
        AtomicLong lastKeyBegan = new AtomicLong();
        AtomicLong liveHeap = new AtomicLong();
        plan.start(stamp -> {
            tally.started(stamp);
            if (stamp.sequence() == 0) {
                lastKeyBegan.accumulateAndGet(System.nanoTime() - tally.start().nanos(), Math::max);
            }
            workload.work.perform(stamp.workMicros());
            if (tally.finished(stamp) == plan.records() / 2 && workload.weighsHeap) {
                liveHeap.set(liveHeap());
            }
        });
        Tally.Moment took = tally.await();
        Map<Metric, Double> result = new EnumMap<>(Metric.class);
        result.put(Metric.RATE, plan.records() * 1e9 / (double) took.nanos());
        result.put(Metric.CPU, (double) took.cpuNanos() / 1e3 / plan.records());
        result.put(Metric.DURATION, (double) took.nanos() / 1e6);
        result.put(Metric.LAST_KEY_BEGAN, (double) lastKeyBegan.get() / 1e6);
        result.put(Metric.LIVE_HEAP, (double) liveHeap.get() / 1e6);
        return result;
    }

    private static long liveHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
