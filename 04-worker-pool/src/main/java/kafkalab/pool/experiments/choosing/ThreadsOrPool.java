package kafkalab.pool.experiments.choosing;

import static kafkalab.pool.experiments.choosing.Contenders.PARTITIONS;
import static kafkalab.pool.experiments.choosing.Contenders.WORKERS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kafkalab.pool.experiments.Meter;
import kafkalab.pool.experiments.Speed;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.process.ChildJvm;

/**
 * A consumer per thread, which commits nothing, against the pool, on three partitions, with work that waits and with none.
 *
 * @param records how many the race with no work reads
 * @param rounds how often it reads them
 */
public record ThreadsOrPool(int records, int rounds) implements Experiment<ThreadsOrPool.Result> {
    @Override
    public String name() {
        return "threads-or-pool";
    }

    @Override
    public String question() {
        return "Is the pool always faster than one consumer per thread?";
    }

    @Override
    public Result run(Lab lab) {
        Contenders contenders = new Contenders(lab.connection(), filledTopic(lab, 480), 480);
        Duration call = Duration.ofMillis(5);
        Speed threads = contenders.threads(Meter.waitingWork(PARTITIONS, call));
        Speed pool = contenders.pool(lab.group("race"), Meter.waitingWork(WORKERS, call));
        return new Result(threads, pool, raceWithNoWork(lab));
    }

    /** This race is all CPU, so it gets a JVM with no flags: those that make this one start quickly would slow it. */
    private Race raceWithNoWork(Lab lab) {
        List<String> args = new ArrayList<>(
                List.of(lab.connectionFile().toString(), filledTopic(lab, records), Integer.toString(records)));
        for (int round = 0; round < rounds; round++) {
            args.add(lab.group("race"));
        }
        try (ChildJvm child = ChildJvm.of(Contenders.class).flags(List.of()).start(args.toArray(String[]::new))) {
            double threads = Double.parseDouble(child.awaitLine(Contenders.RESULT));
            double pool = Double.parseDouble(child.awaitLine(Contenders.RESULT));
            return new Race(threads, pool);
        }
    }

    private static String filledTopic(Lab lab, int records) {
        String topic = lab.topic("race", PARTITIONS);
        lab.send(SampleData.keyed(topic, 1000, records));
        return topic;
    }

    /** Records a second, both ways, on the same records. */
    public record Race(double threads, double pool) {
        void draw(Narrator out, String title) {
            Map<String, Double> rates = new LinkedHashMap<>();
            rates.put(PARTITIONS + " consumers", threads);
            rates.put(WORKERS + " workers", pool);
            out.line("%s", title);
            out.bars(rates, "records/s");
        }
    }

    /** Each side with a handler that waits, and the race with a handler that does nothing. */
    public record Result(Speed threads, Speed pool, Race empty) implements Observation {
        @Override
        public void narrate(Narrator out) {
            Race waiting = new Race(threads.perSecond(), pool.perSecond());
            waiting.draw(out, "A handler that waits 5 ms:");
            empty.draw(out, "A handler that does nothing (each side's best round, in a JVM of their own):");
            out.answer(
                    "The pool ran at %.1f times the speed of the threads when the handler waited, and %.1f times when it did nothing.",
                    waiting.pool() / waiting.threads(), empty.pool() / empty.threads());
        }
    }
}
