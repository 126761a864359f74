package kafkalab.trial;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import kafkalab.trial.stage.Instance;
import kafkalab.trial.stage.Stage;
import kafkalab.trial.stage.TrialRecord;

/** The steps that several scripts share. */
record Moves(Stage stage) {
    private static final int BETWEEN_RECORDS_OF_A_KEY = 5;
    private static final int SLOW_ANSWERS = 5;
    private static final Duration TIME_TO_FILL_WORKERS = Duration.ofMillis(700);
    private static final Duration TIME_TO_HEAR_SIGTERM = Duration.ofMillis(1_500);
    private static final Duration SLOW_ANSWER = Duration.ofMillis(200);
    /** Docker's, between SIGTERM and SIGKILL. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    /** Gives later records of the batch the key of the one that will be held, and returns them. */
    static List<TrialRecord> shareKey(List<TrialRecord> batch, int held) {
        List<TrialRecord> later = new ArrayList<>();
        for (int i = held + BETWEEN_RECORDS_OF_A_KEY; i < batch.size(); i += BETWEEN_RECORDS_OF_A_KEY) {
            batch.set(i, batch.get(i).withKey(batch.get(held).key()));
            later.add(batch.get(i));
        }
        return later;
    }

    void writeAndHold(List<TrialRecord> batch, List<TrialRecord> held, String more) {
        stage.ledger.note("the lab writes " + batch.size() + " records, and will hold " + held.get(0) + more);
        stage.service.hold(held);
        stage.writer.write(batch);
        stage.awaitHeld();
    }

    void release() {
        stage.ledger.note("the service answers what it held");
        stage.service.release();
    }

    /** The next answers are slow, so that a consumer which hears the signal late is still in the middle of its batch. */
    void stopTheBusiest() {
        stage.waitUpTo(GRACE, () -> stage.service.hasBeenQuietFor(TIME_TO_FILL_WORKERS));
        Instance leaver = stage.orchestrator.busiest();
        BooleanSupplier ended = () -> !leaver.tree().isRunning();
        stage.orchestrator.terminate(leaver);
        stage.waitUpTo(TIME_TO_HEAR_SIGTERM, ended);
        stage.ledger.note("the service answers, slowly at first");
        for (int answers = 0; answers < SLOW_ANSWERS && !ended.getAsBoolean(); answers++) {
            stage.service.answerHeld();
            stage.waitUpTo(SLOW_ANSWER, ended);
        }
        stage.service.release();
        stage.waitUpTo(GRACE, ended);
        stage.orchestrator.remove(leaver);
    }

    void startSuccessor() {
        stage.group.evictEveryMember();
        stage.orchestrator.start();
    }

    BooleanSupplier anyIsDone(List<TrialRecord> records) {
        return () -> records.stream().anyMatch(stage.ledger::isDone);
    }
}
