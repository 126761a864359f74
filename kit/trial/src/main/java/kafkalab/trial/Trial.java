package kafkalab.trial;

import java.util.List;
import java.util.Map;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.history.History;
import kafkalab.trial.faults.ProcessTree;
import kafkalab.trial.stage.Candidate;
import kafkalab.trial.stage.Stage;
import kafkalab.trial.stage.Waits;

/**
 * Puts a consumer through scenarios. Each gets a new broker, so that it starts clean although the topic and the group
 * keep the names that the consumer wants.
 *
 * @param hasSignals whether this system has SIGTERM and SIGSTOP
 */
public record Trial(Candidate candidate, Waits waits, Soak soak, boolean hasSignals) {
    private static final Map<String, String> BROKER_SETTINGS = Map.of(
            // A broker that starts again is refused until its last session has ended, which by default takes 9 s.
            "broker.session.timeout.ms", "2000",
            "broker.heartbeat.interval.ms", "200",
            // The history could not be judged without its topic.
            "delete.topic.enable", "false");

    public Trial(Candidate candidate, Waits waits, Soak soak) {
        this(candidate, waits, soak, ProcessTree.HAS_SIGNALS);
    }

    public Result run(Scenario scenario) {
        if (!isPossible(scenario)) {
            return Result.skipped(
                    scenario, "this system has no " + scenario.signal().orElseThrow());
        }
        List<Scenario> possible =
                Scenario.usual().stream().filter(this::isPossible).toList();
        History history = new History(scenario.toString(), events -> Finding.check(events, candidate.keepsKeyOrder()));
        try (EmbeddedCluster broker = EmbeddedCluster.startOn(candidate.brokerPort(), BROKER_SETTINGS);
                Stage stage = new Stage(broker, candidate, waits, history)) {
            return new ScenarioRun(scenario, stage).play(soak, possible);
        }
    }

    private boolean isPossible(Scenario scenario) {
        return hasSignals || scenario.signal().isEmpty();
    }
}
