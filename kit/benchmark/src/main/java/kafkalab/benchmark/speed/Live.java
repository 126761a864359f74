package kafkalab.benchmark.speed;

import java.util.Arrays;
import java.util.Map;
import kafkalab.benchmark.Samples;
import kafkalab.benchmark.speed.contenders.Contender;
import kafkalab.support.process.ChildJvm;

/** Times each record from {@code send} to the start of its handler, while a producer writes at a steady rate. */
record Live(Workload workload) implements Scenario {
    private static final long NANOS_BETWEEN_RECORDS = 1_000_000_000 / 2_000;
    private static final double WARM_UP_SHARE = 0.5;
    private static final String JOINED = "joined";

    /** Gets the broker's code for small batches compiled, or whoever went first would wait for that. */
    @Override
    public void warmUp(Bench bench) {
        run(bench, Contender.LOOP, 3);
    }

    @Override
    public Map<Metric, Double> run(Bench bench, Contender contender) {
        return run(bench, contender, 1);
    }

    private Map<Metric, Double> run(Bench bench, Contender contender, int speedUp) {
        WorkloadWriter writer = bench.writer(workload, bench.scaled(workload.records * speedUp));
        try (var producer = bench.producer(0);
                ChildJvm child = bench.start(bench.plan(workload, contender, writer), Live::measure)) {
            writer.sendNext(producer);
            child.awaitLine(JOINED);
            for (long due = System.nanoTime(); writer.hasNext(); due += NANOS_BETWEEN_RECORDS / speedUp) {
                Work.sleep(due - System.nanoTime());
                writer.sendNext(producer);
            }
            writer.flush(producer);
            return MeasuringTask.resultOf(child);
        }
    }

    private static Map<Metric, Double> measure(ContenderPlan plan) {
        Tally tally = new Tally(plan);
        double[] millis = new double[plan.records()];
        plan.start(stamp -> {
            millis[stamp.id()] = (double) (System.nanoTime() - stamp.sentAt()) / 1e6;
            tally.started(stamp);
            if (tally.finished(stamp) == 1) {
                System.out.println(JOINED);
            }
        });
        tally.await();
        Samples latencies = new Samples();
        Arrays.stream(millis, (int) (millis.length * WARM_UP_SHARE), millis.length)
                .forEach(latencies::add);
        return Map.of(Metric.P50, latencies.median(), Metric.P99, latencies.percentile(0.99));
    }
}
