package kafkalab.threads.experiments.scaling;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Meter;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.threads.ConsumerGroup;
import kafkalab.threads.RecordHandler;

/** Resizes one group step by step, and times a burst of records at each size. */
public record Throughput(GroupMode mode) implements Experiment<Throughput.Result> {
    private static final int PARTITIONS = 6;
    private static final List<Integer> THREADS = List.of(1, 2, 3, 4, 6, 9);
    private static final Duration WORK = Duration.ofMillis(5);

    @Override
    public String name() {
        return "throughput";
    }

    @Override
    public String question() {
        return "Six partitions, 5 ms of waiting for each record. How much faster are 2, 3, 4, 6 and 9 threads than 1?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("orders", PARTITIONS);
        String id = lab.group("threads");
        Map<String, Object> config = lab.consumerSettings().mode(mode).group(id).toMap();
        AtomicReference<Burst> current = new AtomicReference<>(new Burst(0));
        RecordHandler<String, String> handler =
                record -> requireNonNull(current.get()).handleOne();
        List<Size> sizes = new ArrayList<>();
        try (ConsumerGroup group = ConsumerGroup.start(1, config, List.of(topic), handler)) {
            for (int threads : THREADS) {
                group.resize(threads);
                lab.groups().awaitSettled(id, threads, PARTITIONS);
                // One record through each partition, so that the clock starts with every member at work.
                send(lab, topic, current, 1).meter.await();
                int each = 12 * Math.min(threads, PARTITIONS);
                Burst burst = send(lab, topic, current, each);
                sizes.add(new Size(threads, burst.meter.await(), Collections.max(burst.byThread.values()) / each));
            }
        }
        return new Result(sizes);
    }

    private static Burst send(Lab lab, String topic, AtomicReference<Burst> current, int recordsInEachPartition) {
        Burst burst = new Burst(recordsInEachPartition * PARTITIONS);
        current.set(burst);
        lab.send(SampleData.roundRobin(topic, PARTITIONS, recordsInEachPartition * PARTITIONS));
        return burst;
    }

    private static final class Burst {
        final Meter meter;
        final Map<Thread, Integer> byThread = new ConcurrentHashMap<>();

        Burst(int records) {
            meter = new Meter(records);
        }

        void handleOne() {
            byThread.merge(Thread.currentThread(), 1, Integer::sum);
            meter.measure(() -> Deadline.pause(WORK));
        }
    }

    /** The group at one size. The busiest thread's records are counted in whole partitions. */
    public record Size(int threads, Meter.Speed speed, int partitionsOfTheBusiest) {}

    /** The sizes, smallest first. */
    public record Result(List<Size> sizes) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("How many of the threads work, and the most partitions that one has:");
            Map<String, Double> bars = new LinkedHashMap<>();
            sizes.forEach(size -> bars.put(
                    size.speed().busyThreads() + " of " + size.threads() + " busy, with "
                            + size.partitionsOfTheBusiest(),
                    size.speed().perSecond()));
            out.bars(bars, "records/s");
            out.answer(
                    "3 threads are %.1f times as fast as 1, and 4 threads %.1f times. 6 reach %.1f, and 9 reach %.1f.",
                    speedUp(3), speedUp(4), speedUp(6), speedUp(9));
        }

        private double speedUp(int threads) {
            return sizes.get(THREADS.indexOf(threads)).speed().perSecond()
                    / sizes.get(0).speed().perSecond();
        }
    }
}
