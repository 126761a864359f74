package kafkalab.subscribe.experiments.commits;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/** Commits with commitAsync after every five records. The first commit fails, and the second succeeds. */
public record AsyncCommit(GroupMode mode) implements Experiment<AsyncCommit.Result> {
    /** A sure way to make a commit fail: by default a broker takes 4,096 characters of metadata. */
    private static final String TOO_MUCH_METADATA = "x".repeat(Short.MAX_VALUE);

    @Override
    public String name() {
        return "commit-async";
    }

    @Override
    public String question() {
        return "commitAsync(5) fails, and commitAsync(10) succeeds. Should you retry the first?";
    }

    @Override
    public Result run(Lab lab) {
        return new Result(rewindByRetrying(lab), commitOnceMoreAtTheEnd(lab));
    }

    private LostAndRepeated rewindByRetrying(Lab lab) {
        var scenario = new CommitScenario(lab, mode, "The failed commit is sent again");
        try (var consumer =
                new KafkaConsumer<String, String>(scenario.settings().toMap())) {
            for (long failed : processAndCommit(consumer, scenario)) {
                consumer.commitSync(Map.of(scenario.partition(), new OffsetAndMetadata(failed)));
            }
        }
        return scenario.letSuccessorFinish();
    }

    private LostAndRepeated commitOnceMoreAtTheEnd(Lab lab) {
        var scenario = new CommitScenario(lab, mode, "No retry, and one commitSync() before closing");
        try (var consumer =
                new KafkaConsumer<String, String>(scenario.settings().toMap())) {
            processAndCommit(consumer, scenario);
            consumer.commitSync(); // A later commit makes up for a failed one, but the last has none after it.
        }
        return scenario.letSuccessorFinish();
    }

    /** Returns the offsets whose commit failed. */
    private static List<Long> processAndCommit(KafkaConsumer<String, String> consumer, CommitScenario scenario) {
        Map<Long, Boolean> succeeded = new TreeMap<>();
        consumer.subscribe(scenario.topics(), scenario.listener());
        for (ConsumerRecord<String, String> record : Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT))) {
            scenario.process(record);
            long next = record.offset() + 1; // A commit names the next record to read, not the last one read.
            if (next % 5 == 0) {
                var commit = new OffsetAndMetadata(next, next == 5 ? TOO_MUCH_METADATA : "");
                consumer.commitAsync(
                        Map.of(scenario.partition(), commit), (offsets, error) -> succeeded.put(next, error == null));
            }
        }
        // A callback runs on this thread, inside a later call such as poll.
        Polling.until("both commit callbacks", () -> succeeded.size() == 2, () -> consumer.poll(TIMEOUT));
        return succeeded.entrySet().stream()
                .filter(each -> !each.getValue())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The two ways to treat the failure. */
    public record Result(LostAndRepeated retried, LostAndRepeated notRetried) implements Observation {
        @Override
        public void narrate(Narrator out) {
            retried.narrate(out);
            notRetried.narrate(out);
            out.answer("With the retry: %s. Without it: %s.", retried.cost(), notRetried.cost());
        }
    }
}
