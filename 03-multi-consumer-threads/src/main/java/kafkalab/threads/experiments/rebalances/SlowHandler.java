package kafkalab.threads.experiments.rebalances;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import kafkalab.support.history.Verdict;
import kafkalab.threads.experiments.WatchedGroup;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** One record keeps member A from polling for longer than it promised. */
public record SlowHandler(GroupMode mode) implements Experiment<SlowHandler.Result> {
    private static final int RECORDS = 8;
    private static final int SLOW_OFFSET = 3;
    private static final Duration USUAL_RECORD = Duration.ofMillis(40);

    @Override
    public String name() {
        return "slow-handler";
    }

    @Override
    public String question() {
        return "A batch takes longer than max.poll.interval.ms. The member is alive and working. What happens?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("orders", 1);
        History history = lab.history("A slow member is evicted");
        lab.send(SampleData.roundRobin(topic, 1, RECORDS), history);
        CountDownLatch stuck = new CountDownLatch(1);
        CountDownLatch carryOn = new CountDownLatch(1);
        try (WatchedGroup group =
                        new WatchedGroup(lab, history, lab.consumerSettings().mode(mode), List.of(topic));
                Release release = carryOn::countDown) {
            // The default is 5 minutes.
            group.join("A", Map.of(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, 1_000), record -> {
                Deadline.pause(USUAL_RECORD);
                if (record.offset() == SLOW_OFFSET) {
                    stuck.countDown();
                    Deadline.await("B to do A's work", carryOn);
                }
            });
            Deadline.await("A to reach the slow record", stuck);
            group.join("B", Map.of(), record -> Deadline.pause(USUAL_RECORD));
            group.awaitFinished(RECORDS);
            carryOn.countDown();
            Deadline.until(
                    "A to learn of its eviction",
                    () -> !history.events(Event.Kind.EVICTED).isEmpty());
            Set<String> members = group.awaitSettled(1).keySet();
            return new Result(history, members);
        }
    }

    /** Frees A before the group closes, however the experiment ends. */
    private interface Release extends AutoCloseable {
        @Override
        void close();
    }

    /** What happened, and who is in the group at the end. */
    public record Result(History history, Set<String> members) implements Observation {
        public List<String> evicted() {
            return history.events(Event.Kind.EVICTED).stream()
                    .map(Event::member)
                    .distinct()
                    .toList();
        }

        @Override
        public void narrate(Narrator out) {
            out.workers(history);
            Verdict verdict = history.check();
            out.verdict(verdict);
            out.answer(
                    "%s was evicted, and %d of %d records were handled twice. The group is now %s.",
                    String.join(" and ", evicted()), verdict.replays(), RECORDS, String.join(" and ", members));
        }
    }
}
