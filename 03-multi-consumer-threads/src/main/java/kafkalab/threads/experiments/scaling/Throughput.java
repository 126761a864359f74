package kafkalab.threads.experiments.scaling;

import kafkalab.threads.experiments.Meter;
import kafkalab.threads.experiments.Settings;
import kafkalab.threads.experiments.Rate;
import kafkalab.threads.RecordHandler;
import kafkalab.threads.ConsumerGroup;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;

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
        Map<String, Object> config = Settings.newGroup(lab, mode);
        AtomicReference<Meter> meter = new AtomicReference<>(new Meter(0));
        RecordHandler<String, String> handler =
                record -> requireNonNull(meter.get()).handleOne(WORK);
        Map<Integer, Rate> rates = new TreeMap<>();
        try (ConsumerGroup group = ConsumerGroup.start(1, config, List.of(topic), handler)) {
            for (int threads : THREADS) {
                group.resize(threads);
                lab.groups().awaitSettled(Settings.groupId(config), threads, PARTITIONS);
                // One record through each partition, so that the clock starts with every member at work.
                burst(lab, topic, meter, PARTITIONS);
                rates.put(threads, burst(lab, topic, meter, 12 * PARTITIONS * Math.min(threads, PARTITIONS)));
            }
        }
        return new Result(rates);
    }

    private static Rate burst(Lab lab, String topic, AtomicReference<Meter> current, int records) {
        Meter meter = new Meter(records);
        current.set(meter);
        lab.send(SampleData.dealt(topic, PARTITIONS, records));
        return meter.await();
    }

    /** The rate for each number of threads. */
    public record Result(Map<Integer, Rate> rates) implements Observation {
        @Override
        public void narrate(Narrator out) {
            Map<String, Double> bars = new LinkedHashMap<>();
            rates.forEach((threads, rate) -> bars.put(
                    threads + (threads == 1 ? " thread" : " threads") + ", " + rate.busyThreads() + " busy",
                    rate.perSecond()));
            out.bars(bars, "records/s");
            out.answer(
                    "3 threads are %.1f times as fast as 1, and 4 threads %.1f times. 6 reach %.1f, and 9 reach %.1f.",
                    speedUp(3), speedUp(4), speedUp(6), speedUp(9));
        }

        private double speedUp(int threads) {
            return requireNonNull(rates.get(threads)).perSecond()
                    / requireNonNull(rates.get(1)).perSecond();
        }
    }
}
