package kafkalab.pool.experiments.steps;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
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
import kafkalab.support.history.Problem;
import kafkalab.support.history.Verdict;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * The three safe steps side by side, each in its own group, with a record that outlasts the poll interval.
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
    public Result run(Lab lab) {
        List<FutureTask<Row>> runs = Stream.of(Step.WAIT_FOR_BATCH, Step.PAUSE_PARTITION, Step.POOL)
                .map(step -> new FutureTask<>(() -> run(step, RecordedGroup.of(lab, mode, step.label(), 2))))
                .toList();
        runs.forEach(run -> new Thread(run, name()).start());
        return new Result(
                maxPollIntervalMs,
                runs.stream().map(run -> Deadline.get("a step to end", run)).toList());
    }

    private Row run(Step step, RecordedGroup group) throws Exception {
        send(group, 0, 1);
        SlowRecord slow = new SlowRecord(0);
        var interval = Map.of(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, maxPollIntervalMs);
        long meanwhile;
        try (AutoCloseable member = step.start(group.setup("A", 4, interval, slow::hold))) {
            slow.awaitStart();
            send(group, 1, 20);
            Deadline.pause(Duration.ofMillis(maxPollIntervalMs + 1000L));
            meanwhile = group.history().finishedRecords();
            slow.release();
            group.awaitAllCommitted();
        }
        boolean evicted = !group.offsets("A", Event.Kind.EVICTED).isEmpty();
        return new Row(step, evicted, meanwhile, group.history().check());
    }

    private static void send(RecordedGroup group, int partition, int count) {
        var order = new ProducerRecord<String, String>(group.topic(), partition, null, "order");
        group.lab().send(Collections.nCopies(count, order), group.history());
    }

    /** How one step fared, and how many records it finished while the long one ran. */
    public record Row(Step step, boolean evicted, long meanwhile, Verdict verdict) {}

    /** A row for each step. */
    public record Result(int maxPollIntervalMs, List<Row> rows) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("max.poll.interval.ms is %,d here. Kafka's default is 300,000.", maxPollIntervalMs);
            out.line("While the long record runs on partition 0, 20 more arrive on partition 1.");
            Table table = new Table("step", "evicted", "done meanwhile", "lost", "repeated");
            for (Row row : rows) {
                int lost = row.verdict.offsets(Problem.Kind.LOST).size();
                table.row(row.step.label(), row.evicted ? "yes" : "no", row.meanwhile, lost, row.verdict.replays());
            }
            out.table(table);
            var stayed = rows.stream()
                    .filter(row -> !row.evicted())
                    .map(row -> row.step().label())
                    .toList();
            out.answer("Still in the group: %s.", stayed.isEmpty() ? "nobody" : String.join(" and ", stayed));
        }
    }
}
