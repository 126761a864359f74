package kafkalab.subscribe.experiments.commits;

import static kafkalab.support.Polling.TIMEOUT;

import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** The same failure, with commitSync before the work and after it. */
public record SyncCommit(GroupMode mode) implements Experiment<SyncCommit.Result> {
    @Override
    public String name() {
        return "commit-sync";
    }

    @Override
    public String question() {
        return "The handler throws at offset 4 of 10. Should commitSync come before the work, or after?";
    }

    @Override
    public Result run(Lab lab) {
        return new Result(loseByCommittingFirst(lab), commitLast(lab));
    }

    private LostAndRepeated loseByCommittingFirst(Lab lab) {
        var scenario = new CommitScenario(lab, mode, "Commit, then process (at most once)");
        try (var consumer =
                new KafkaConsumer<String, String>(scenario.settings().toMap())) {
            consumer.subscribe(scenario.topics(), scenario.listener());
            var batch = Polling.nextBatch(() -> consumer.poll(TIMEOUT));
            consumer.commitSync();
            batch.forEach(scenario::processOrFail);
        } catch (CommitScenario.HandlerFailure expected) {
            // The commit is already past the records that were not processed.
        }
        return scenario.letSuccessorFinish();
    }

    private LostAndRepeated commitLast(Lab lab) {
        var scenario = new CommitScenario(lab, mode, "Process, then commit (at least once)");
        try (var consumer =
                new KafkaConsumer<String, String>(scenario.settings().toMap())) {
            consumer.subscribe(scenario.topics(), scenario.listener());
            var batch = Polling.nextBatch(() -> consumer.poll(TIMEOUT));
            batch.forEach(scenario::processOrFail);
            consumer.commitSync(); // Not in a finally block, where it would commit the failed batch too.
        } catch (CommitScenario.HandlerFailure expected) {
            // Nothing is committed, so the whole batch comes again.
        }
        return scenario.letSuccessorFinish();
    }

    /** The two places for the commit. */
    public record Result(LostAndRepeated before, LostAndRepeated after) implements Observation {
        @Override
        public void narrate(Narrator out) {
            before.narrate(out);
            after.narrate(out);
            out.answer("Before: %s. After: %s.", before.cost(), after.cost());
        }
    }
}
