package kafkalab.trial;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import kafkalab.support.Skipped;
import kafkalab.support.history.History;
import kafkalab.support.history.Verdict;
import kafkalab.trial.Result.Status;
import kafkalab.trial.stage.GaveUp;
import kafkalab.trial.stage.Stage;

/** Plays one scenario on its stage, and judges what came of it. For one thread. */
final class ScenarioRun {
    private final Scenario scenario;
    private final Stage stage;
    private final long start = System.nanoTime();
    /** In a soak, the scenario that is being played. */
    private Scenario current;

    private int played;

    ScenarioRun(Scenario scenario, Stage stage) {
        this.scenario = scenario;
        this.stage = stage;
        current = scenario;
    }

    Result play(Soak soak, List<Scenario> possible) {
        try {
            stage.open();
        } catch (GaveUp e) {
            stage.end();
            return result(Status.NOT_JUDGED, String.valueOf(e.getMessage()), Optional.empty());
        }
        try {
            if (scenario == Scenario.SOAK) {
                soak.play(stage, possible, this::begin);
            } else {
                Scripts.usual(stage).play(scenario);
            }
            return judge(Status.PASSED, "");
        } catch (GaveUp e) {
            stage.ledger.note("the scenario ends: " + e.getMessage());
            return judge(Status.FAILED, String.valueOf(e.getMessage()));
        } catch (Skipped e) {
            return judge(Status.SKIPPED, String.valueOf(e.getMessage()));
        }
    }

    private void begin(Scenario next) {
        current = next;
        played++;
    }

    /** What the checker finds comes first. The status and the reason count only if it finds nothing. */
    private Result judge(Status status, String reason) {
        stage.end();
        List<Finding> findings = Finding.in(stage.ledger);
        if (!findings.isEmpty()) {
            String summary = findings.stream().map(Finding::toString).collect(joining("; "));
            return result(
                    Status.FAILED,
                    summary,
                    Optional.of(Advice.on(findings.get(0).kind(), current)));
        } else if (status == Status.FAILED) {
            return result(status, reason, Optional.of(Advice.on(Finding.Kind.NEVER_REACHED, current)));
        }
        return result(status, status == Status.PASSED ? counts() : reason, Optional.empty());
    }

    private String counts() {
        Verdict verdict = stage.ledger.history().check();
        return (played > 0 ? played + " faults, " : "") + verdict.finished() + " records done, "
                + (verdict.replays() == 0 ? "none" : verdict.replays()) + " repeated";
    }

    private Result result(Status status, String summary, Optional<Advice> advice) {
        History history = stage.ledger.history();
        return new Result(
                scenario,
                status,
                summary,
                advice,
                Story.of(stage.ledger.notes(), history.events()),
                stage.orchestrator.lastOutput(),
                history,
                Duration.ofNanos(System.nanoTime() - start));
    }
}
