package kafkalab.pool.experiments.choosing;

import static kafkalab.pool.experiments.choosing.EmptyHandlerRace.nextResult;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Meter;
import kafkalab.support.Meter.Speed;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.process.ChildJvm;

/**
 * A consumer per thread against the pool, on three partitions, with work that waits and with none.
 *
 * @param records how many the race with no work reads
 * @param rounds how often it reads them
 */
public record ThreadsOrPool(GroupMode mode, int records, int rounds) implements Experiment<ThreadsOrPool.Result> {
    static final int PARTITIONS = 3;
    static final int THREADS = 12;
    private static final int CALLS = 480;

    @Override
    public String name() {
        return "threads-or-pool";
    }

    @Override
    public String question() {
        return "Is the pool always faster than one consumer per thread?";
    }

    @Override
    public Result run(Lab lab) throws Exception {
        Contender group = (config, topic, work) ->
                Contenders.consumers(config, THREADS, (consumer, n) -> consumer.subscribe(List.of(topic)), work);
        Speed threads = waiting(lab, THREADS, group);
        Speed pool = waiting(lab, 1, Contenders::pool);

        String topic = lab.topic("race", PARTITIONS);
        lab.send(SampleData.keyed(topic, 1000, records));
        var groups = Stream.generate(() -> settings(lab, lab.group("race"))).limit(rounds);
        var race = new EmptyHandlerRace(groups.toList(), topic, records);
        // This race is all CPU, so it gets a JVM with no flags: those that make this one start quickly would slow it.
        try (ChildJvm child = ChildJvm.of(race).flags(List.of()).start()) {
            return new Result(threads, pool, nextResult(child, Deadline.DEFAULT), nextResult(child, Deadline.DEFAULT));
        }
    }

    private interface Contender {
        AutoCloseable start(Map<String, Object> config, String topic, Runnable work);
    }

    /** The records come once the group has settled. */
    private Speed waiting(Lab lab, int members, Contender contender) throws Exception {
        String topic = lab.topic("race", PARTITIONS);
        String group = lab.group("race");
        Meter meter = new Meter(CALLS);
        Runnable call = () -> meter.measure(() -> Deadline.pause(Duration.ofMillis(5)));
        try (AutoCloseable running = contender.start(settings(lab, group), topic, call)) {
            lab.groups().awaitSettled(group, members, PARTITIONS);
            lab.send(SampleData.roundRobin(topic, PARTITIONS, CALLS));
            return meter.await();
        }
    }

    private Map<String, Object> settings(Lab lab, String group) {
        return lab.consumerSettings().mode(mode).group(group).toMap();
    }

    /** Each side with a handler that waits, and their best records a second with one that does nothing. */
    public record Result(Speed threads, Speed pool, double emptyThreads, double emptyPool) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line(
                    "A handler that waits 5 ms. Of %d threads each, %d consumers and %d workers got records:",
                    THREADS, threads.busyThreads(), pool.busyThreads());
            bars(out, threads.perSecond(), pool.perSecond());
            out.line("A handler that does nothing (each side's best round, in a JVM of their own):");
            bars(out, emptyThreads, emptyPool);
            out.answer(
                    "The pool ran at %.1f times the speed of the threads when the handler waited, and %.1f times when it did nothing.",
                    pool.perSecond() / threads.perSecond(), emptyPool / emptyThreads);
        }

        private static void bars(Narrator out, double threads, double pool) {
            out.bars(new TreeMap<>(Map.of("consumers", threads, "pool", pool)), "records/s");
        }
    }
}
