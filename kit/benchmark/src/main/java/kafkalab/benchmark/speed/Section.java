package kafkalab.benchmark.speed;

import static kafkalab.benchmark.speed.Work.COMPUTE;
import static kafkalab.benchmark.speed.Work.NONE;
import static kafkalab.benchmark.speed.Work.SLEEP;
import static kafkalab.benchmark.speed.contenders.Contender.PARALLEL;
import static kafkalab.benchmark.speed.contenders.Contender.POOL;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import kafkalab.benchmark.speed.contenders.Contender;
import kafkalab.pool.Ordering;

/** Scenarios that share their contenders and the tables of the report. {@link #all} is the whole benchmark. */
record Section(String name, List<Contender> contenders, List<Metric> metrics, List<Scenario> scenarios) {
    private static final List<Contender> EVERYONE = List.of(Contender.values());
    private static final List<Contender> POOLS = List.of(POOL, PARALLEL);

    static List<Section> all() {
        return List.of(throughput(), latency(), idle(), repeats(), shapes(), memory(), fairness(), virtual());
    }

    static Workload workload(String name) {
        return all().stream()
                .flatMap(section -> section.scenarios.stream())
                .map(Scenario::workload)
                .filter(workload -> workload.name.equals(name))
                .findFirst()
                .orElseThrow();
    }

    boolean has(String sectionOrScenario) {
        return !only(List.of(sectionOrScenario), contenders).scenarios.isEmpty();
    }

    /** Keeps the chosen contenders, and the scenarios that are named. No names at all means every scenario. */
    Section only(List<String> names, List<Contender> chosen) {
        boolean whole = names.isEmpty() || names.contains(name);
        return new Section(
                name,
                contenders.stream().filter(chosen::contains).toList(),
                metrics,
                scenarios.stream()
                        .filter(scenario -> whole || names.contains(scenario.name()))
                        .toList());
    }

    static Section throughput() {
        return new Section(
                "throughput",
                EVERYONE,
                List.of(Metric.RATE, Metric.SHARE_OF_LIMIT, Metric.CPU),
                drains(
                        new Workload("noop", 1_000_000, NONE, 0),
                        new Workload("io", 100_000, SLEEP, 2_000),
                        new Workload("tail", 60_000, SLEEP, 0).with(w -> w.microsOfRecord = Section::oneIn100IsSlow),
                        new Workload("skew", 60_000, SLEEP, 1_000).with(w -> w.keys = Workload.zipf(0.8))));
    }

    /** Exactly one of each hundred, at a random place, so that a smaller input has the same mix. */
    private static int oneIn100IsSlow(int id) {
        return id % 100 == new SplittableRandom(id / 100).nextInt(100) ? 100_000 : 1_000;
    }

    private static Section latency() {
        // The handler sleeps for no time, so that the peers are set up for single records, not for batches.
        Scenario live = new Live(new Workload("live", 16_000, SLEEP, 0));
        return new Section("latency", EVERYONE, List.of(Metric.P50, Metric.P99), List.of(live));
    }

    private static Section idle() {
        Scenario idle = new Idle(new Workload("empty-topic", 1, SLEEP, 0));
        return new Section("idle", POOLS, List.of(Metric.IDLE_CPU), List.of(idle));
    }

    private static Section repeats() {
        return new Section(
                "repeats",
                POOLS,
                List.of(Metric.REPEATS, Metric.LOST),
                List.of(
                        new Rebalance(new Workload("rebalance", 1_000_000, SLEEP, 10_000)),
                        new Kill(new Workload("kill", 24_000, SLEEP, 10_000))));
    }

    private static Section shapes() {
        return new Section(
                "shapes",
                POOLS,
                List.of(Metric.RATE, Metric.SHARE_OF_LIMIT),
                drains(
                        io("1-partition").with(w -> w.partitions = 1),
                        io("200-partitions").with(w -> w.partitions = 200),
                        new Workload("1-key", 1_000, SLEEP, 1_000).with(w -> w.keys = (id, records, random) -> 0),
                        io("distinct-keys")
                                .with(w -> w.keys = (id, records, random) -> id)
                                .with(w -> w.idsAsKeys = true),
                        new Workload("100-kb-values", 4_000, SLEEP, 20_000).with(w -> w.valueBytes = 100_000),
                        new Workload("1-worker", 1_000, SLEEP, 1_000).with(w -> w.workers = 1),
                        manyWorkers("1000-workers"),
                        new Workload("cpu-bound", 25_000, COMPUTE, 100),
                        new Workload("partition-order", 6_000, SLEEP, 1_000).with(w -> w.ordering = Ordering.PARTITION),
                        io("no-order").with(w -> w.ordering = Ordering.NONE),
                        io("kip-848").with(w -> w.kip848 = true)));
    }

    private static Section memory() {
        return new Section(
                "memory",
                List.of(POOL),
                List.of(Metric.RATE, Metric.LIVE_HEAP),
                drains(
                        new Workload("backlog", 100_000, SLEEP, 400).with(w -> w.weighsHeap = true),
                        new Workload("backlog-x10", 1_000_000, SLEEP, 400).with(w -> w.weighsHeap = true)));
    }

    /** A hundred busy keys could fill every worker to the end. The topic's last ten records have keys of their own. */
    private static Section fairness() {
        Workload latecomers = new Workload("latecomers", 20_000, SLEEP, 4_000)
                .with(w -> w.keys = (id, records, random) -> id < records - 10 ? id % 100 : id)
                .with(w -> w.idsAsKeys = true);
        return new Section("fairness", POOLS, List.of(Metric.LAST_KEY_BEGAN, Metric.DURATION), drains(latecomers));
    }

    private static Section virtual() {
        return new Section(
                "virtual",
                List.of(POOL),
                List.of(Metric.RATE, Metric.SHARE_OF_LIMIT, Metric.CPU),
                drains(
                        manyWorkers("platform-threads"),
                        manyWorkers("virtual-threads").with(w -> w.virtualThreads = true)));
    }

    private static Workload io(String name) {
        return new Workload(name, 40_000, SLEEP, 2_000);
    }

    private static Workload manyWorkers(String name) {
        return new Workload(name, 75_000, SLEEP, 20_000).with(w -> w.workers = 1_000);
    }

    private static List<Scenario> drains(Workload... workloads) {
        return Stream.of(workloads).<Scenario>map(Drain::new).toList();
    }
}
