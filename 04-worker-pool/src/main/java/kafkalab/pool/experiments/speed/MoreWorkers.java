package kafkalab.pool.experiments.speed;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import kafkalab.pool.experiments.RecordedGroup;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Meter;
import kafkalab.support.Meter.Speed;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;

/** One partition, and a handler that waits 10 ms as a call to a database would. */
public record MoreWorkers(GroupMode mode) implements Experiment<MoreWorkers.Result> {
    private static final int RECORDS_PER_WORKER = 30;

    @Override
    public String name() {
        return "workers";
    }

    @Override
    public String question() {
        return "A topic has one partition. Do 64 workers get through it faster than one?";
    }

    @Override
    public Result run(Lab lab) {
        return new Result(measure(lab, 1), measure(lab, 8), measure(lab, 64));
    }

    private Speed measure(Lab lab, int workers) {
        RecordedGroup group = RecordedGroup.of(lab, mode, "workers-" + workers, 1);
        int records = workers * RECORDS_PER_WORKER;
        group.send(records, records);
        Meter meter = new Meter(records);
        // The first records wait for each other, so that a worker that is slow to start still counts.
        var allBusy = new CompletableFuture<Boolean>().completeOnTimeout(false, 10, TimeUnit.SECONDS);
        AtomicInteger started = new AtomicInteger();
        Runnable call = () -> {
            if (started.incrementAndGet() == workers) {
                allBusy.complete(true);
            }
            allBusy.join();
            Deadline.pause(Duration.ofMillis(10));
        };
        try (var pool = group.pool("A").workers(workers).start(group.recorded("A", record -> meter.measure(call)))) {
            return meter.await();
        }
    }

    /** The speed with 1, 8 and 64 workers. */
    public record Result(Speed one, Speed eight, Speed sixtyFour) implements Observation {
        @Override
        public void narrate(Narrator out) {
            Map<String, Double> rates = new LinkedHashMap<>();
            List.of(one, eight, sixtyFour)
                    .forEach(speed -> rates.put(speed.mostAtOnce() + " at once", speed.perSecond()));
            out.bars(rates, "records/s");
            out.answer("64 workers were %.0f times as fast as one.", sixtyFour.perSecond() / one.perSecond());
        }
    }
}
