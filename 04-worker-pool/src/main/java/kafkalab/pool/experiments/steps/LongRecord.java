package kafkalab.pool.experiments.steps;

import java.time.Duration;
import java.util.Map;
import kafkalab.pool.experiments.RecordedGroup;
import kafkalab.pool.experiments.SlowRecord;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.history.Event;
import kafkalab.support.history.Verdict;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/**
 * Step 3 and the pool side by side, each in its own group, with a record that outlasts the poll interval.
 *
 * @param maxPollIntervalMs the default is 5 minutes; a JVM that stands still for this long is evicted, pool or not
 */
public record LongRecord(GroupMode mode, int maxPollIntervalMs) implements Experiment<LongRecord.Result> {
    @Override
    public String name() {
        return "long-record";
    }

    @Override
    public String question() {
        return "One record takes longer than max.poll.interval.ms. Who stays in the group?";
    }

    @Override
    public Result run(Lab lab) throws Exception {
        RecordedGroup batch = RecordedGroup.of(lab, mode, "long-batch", 1);
        RecordedGroup pool = RecordedGroup.of(lab, mode, "long-pool", 1);
        SlowRecord inBatch = new SlowRecord(0);
        SlowRecord inPool = new SlowRecord(0);
        try (AutoCloseable first = start(Step.WAIT_FOR_BATCH, batch, inBatch);
                AutoCloseable second = start(Step.POOL, pool, inPool)) {
            inBatch.awaitStart();
            inPool.awaitStart();
            Deadline.pause(Duration.ofMillis(maxPollIntervalMs + 200L));
            batch.awaitEmptyGroup();
            inBatch.release();
            inPool.release();
            batch.awaitMembers(1);
            batch.awaitAllCommitted();
            pool.awaitAllCommitted();
        }
        return new Result(maxPollIntervalMs, Outcome.of(batch), Outcome.of(pool));
    }

    private AutoCloseable start(Step step, RecordedGroup group, SlowRecord slow) {
        group.send(20, 20);
        return step.start(
                group.setup("A", Map.of(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, maxPollIntervalMs), slow::hold));
    }

    /** How one member fared. */
    public record Outcome(int evictions, Verdict verdict) {
        static Outcome of(RecordedGroup group) {
            return new Outcome(
                    group.history().events(Event.Kind.EVICTED).size(),
                    group.history().check());
        }

        String fate() {
            return evictions == 0 ? "stayed" : "was evicted";
        }
    }

    /** How both fared. */
    public record Result(int maxPollIntervalMs, Outcome batch, Outcome pool) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("max.poll.interval.ms is %,d here. Kafka's default is 300,000.", maxPollIntervalMs);
            out.table(new Table("consumer", "evictions", "checker")
                    .row("wait for the batch", batch.evictions(), batch.verdict())
                    .row("pool", pool.evictions(), pool.verdict()));
            out.answer("The member that waits for its batch %s. The pool %s.", batch.fate(), pool.fate());
        }
    }
}
