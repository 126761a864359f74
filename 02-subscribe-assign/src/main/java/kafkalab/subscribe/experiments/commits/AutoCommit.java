package kafkalab.subscribe.experiments.commits;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.Map;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** Auto-commit stores what poll has returned, which is not always what has been processed. */
public record AutoCommit(GroupMode mode) implements Experiment<AutoCommit.Result> {
    @Override
    public String name() {
        return "auto-commit";
    }

    @Override
    public String question() {
        return "Auto-commit is Kafka's default. Can it lose records? Can it repeat them?";
    }

    @Override
    public Result run(Lab lab) {
        return new Result(loseByClosingMidBatch(lab), repeatByLeavingBetweenCommits(lab));
    }

    private LostAndRepeated loseByClosingMidBatch(Lab lab) {
        var scenario = new CommitScenario(lab, mode, "The handler throws at offset 4, and the consumer is closed");
        try (var consumer = new KafkaConsumer<String, String>(autoCommitting(scenario))) {
            consumer.subscribe(scenario.topics(), scenario.listener());
            for (Deadline deadline = Deadline.waitingFor("the handler to fail"); ; deadline.check()) {
                consumer.poll(TIMEOUT).forEach(scenario::processOrFail);
            }
        } catch (CommitScenario.HandlerFailure expected) {
            // By now close() has run, and it has committed the whole batch.
        }
        return scenario.letSuccessorFinish();
    }

    private LostAndRepeated repeatByLeavingBetweenCommits(Lab lab) {
        var scenario =
                new CommitScenario(lab, mode, "All ten are processed, and the consumer is gone before the next commit");
        try (var consumer = new KafkaConsumer<String, String>(autoCommitting(scenario))) {
            consumer.subscribe(scenario.topics(), scenario.listener());
            Polling.nextBatch(() -> consumer.poll(TIMEOUT)).forEach(scenario::process);
            consumer.unsubscribe(); // Like a killed process, it commits nothing, and leaves close() nothing to commit.
        }
        return scenario.letSuccessorFinish();
    }

    private static Map<String, Object> autoCommitting(CommitScenario scenario) {
        // Back to Kafka's default: on, every 5 s.
        return scenario.settings()
                .without(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG)
                .toMap();
    }

    /** The two ways to stop. */
    public record Result(LostAndRepeated closedMidBatch, LostAndRepeated leftBetweenCommits) implements Observation {
        @Override
        public void narrate(Narrator out) {
            closedMidBatch.narrate(out);
            leftBetweenCommits.narrate(out);
            out.answer(
                    "Closed in mid-batch: %s. Gone between commits: %s.",
                    closedMidBatch.cost(), leftBetweenCommits.cost());
        }
    }
}
