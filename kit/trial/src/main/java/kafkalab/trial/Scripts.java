package kafkalab.trial;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import kafkalab.support.Deadline;
import kafkalab.trial.stage.Instance;
import kafkalab.trial.stage.Stage;
import kafkalab.trial.stage.TrialRecord;
import kafkalab.trial.stage.TrialRecord.Nature;

/**
 * What the lab does in each scenario. Each script starts and ends with one running consumer.
 *
 * <p>No verdict on a right consumer rests on a timer here: a timer only gives a wrong one time to show itself. Records
 * share a key only where a held record decides their order, so none is out of order by luck.
 */
final class Scripts {
    static final int BATCH = 30;
    /** More than a consumer usually has workers, so that some records are still queued at a SIGTERM. */
    private static final int LONG_BATCH = 80;

    private static final int FEW = 5;

    private static final Duration MOMENT = Duration.ofMillis(700);
    private static final Duration TIME_TO_OVERTAKE = Duration.ofSeconds(2);
    /** Spring Kafka's default, and the most of any client that we know. */
    private static final int USUAL_ATTEMPTS = 10;

    private static final Duration LONGEST_BRISK_RETRY = Duration.ofMillis(1_500);

    private final Stage stage;
    private final Moves moves;
    private final int partition;
    private final int before;

    /** The fault falls in this partition, after {@code before} records of a batch. */
    Scripts(Stage stage, int partition, int before) {
        this.stage = stage;
        this.moves = new Moves(stage);
        this.partition = partition;
        this.before = before;
    }

    /** The fault falls on offset 7 of partition 0, since one record is done before a script starts. */
    static Scripts usual(Stage stage) {
        return new Scripts(stage, 0, 6);
    }

    void play(Scenario scenario) {
        switch (scenario) {
            case SLOW_RECORD -> slowRecord();
            case CRASH -> crash();
            case OUTAGE -> outage();
            case DEPLOY -> deploy();
            case REBALANCE -> new RebalanceScript(stage, moves, before).play();
            case FREEZE -> freeze();
            case BROKER_RESTART -> brokerRestart();
            case NEW_PARTITION -> newPartition();
            case POISON -> poison();
            case ABORTED -> aborted();
            case SOAK -> throw new IllegalStateException("A soak has no script of its own.");
        }
        stage.awaitAllDone();
    }

    private void slowRecord() {
        List<TrialRecord> batch = stage.writer.draft(partition, BATCH);
        List<TrialRecord> later = Moves.shareKey(batch, before);
        moves.writeAndHold(batch, List.of(batch.get(before)), ", whose key later records share");
        stage.waitUpTo(TIME_TO_OVERTAKE, moves.anyIsDone(later));
        moves.release();
    }

    private void crash() {
        List<TrialRecord> batch = stage.writer.draft(partition, BATCH);
        TrialRecord held = batch.get(before);
        moves.writeAndHold(batch, List.of(held), "");
        stage.waitUpTo(stage.waits.commitWait(), () -> stage.group.hasPassed(held));
        stage.orchestrator.remove(stage.orchestrator.busiest());
        stage.service.dropHeld();
        moves.startSuccessor();
    }

    /** It lasts by attempts as well as by the clock, since a busy machine gets through fewer in the same time. */
    private void outage() {
        stage.ledger.note("the service goes down, and answers 503");
        stage.service.setDown(true);
        stage.writer.write(stage.writer.draft(partition, BATCH));
        stage.await("the next record", () -> stage.service.refusals() > 0);
        long start = System.nanoTime();
        stage.waitUpTo(stage.waits.commitWait(), () -> false);
        stage.waitUpTo(LONGEST_BRISK_RETRY.multipliedBy(USUAL_ATTEMPTS), () -> {
            int refusals = stage.service.refusals();
            return refusals > USUAL_ATTEMPTS || System.nanoTime() - start > LONGEST_BRISK_RETRY.toNanos() * refusals;
        });
        stage.ledger.note("the service is back");
        stage.service.setDown(false);
    }

    private void deploy() {
        List<TrialRecord> batch = stage.writer.draft(partition, LONG_BATCH);
        moves.writeAndHold(batch, batch.subList(before, LONG_BATCH), " and all after it");
        moves.stopTheBusiest();
        moves.startSuccessor();
    }

    private void freeze() {
        List<TrialRecord> batch = stage.writer.draft(partition, BATCH);
        moves.writeAndHold(batch, List.of(batch.get(before)), "");
        boolean wasMember = !stage.group.members().isEmpty();
        Instance frozen = stage.orchestrator.busiest();
        stage.ledger.note("the lab freezes " + frozen.name() + ", and the group evicts it");
        frozen.tree().freeze();
        stage.group.evictEveryMember();
        moves.release();
        stage.ledger.note("the lab wakes " + frozen.name());
        frozen.tree().resume();
        // Until it has noticed, an evicted member goes on fetching, and new records would prove nothing.
        stage.await(
                "it to rejoin its group",
                () -> !wasMember || !stage.group.members().isEmpty());
        stage.writer.write(stage.writer.draft(partition, FEW));
    }

    private void brokerRestart() {
        List<TrialRecord> batch = stage.writer.draft(partition, BATCH);
        moves.writeAndHold(batch, List.of(batch.get(before)), "");
        stage.ledger.note("the lab stops the broker");
        stage.kafka.restartBroker(1, () -> {
            moves.release();
            Deadline.pause(MOMENT);
        });
        stage.ledger.note("the broker is back");
        stage.writer.write(stage.writer.draft(partition, FEW));
    }

    /** A running consumer may take five minutes to see a new partition, so this one appears between two runs. */
    private void newPartition() {
        stage.orchestrator.remove(stage.orchestrator.busiest());
        int added = stage.addPartition();
        stage.ledger.note("the lab adds partition " + added + ", and writes " + FEW + " records to it");
        List<TrialRecord> early = stage.writer.draft(added, FEW);
        stage.writer.write(early);
        moves.startSuccessor();
        // A consumer that starts at the end commits past the early records only once it has had a later one.
        List<TrialRecord> late = new ArrayList<>();
        stage.await("a record of the new partition", () -> {
            if (stage.waitUpTo(MOMENT, moves.anyIsDone(early))
                    || moves.anyIsDone(late).getAsBoolean()) {
                return true;
            } else if (!stage.group.members().isEmpty()) {
                List<TrialRecord> next = stage.writer.draft(added, 1);
                stage.writer.write(next);
                late.addAll(next);
            }
            return false;
        });
    }

    private void poison() {
        List<TrialRecord> batch = stage.writer.draft(partition, BATCH);
        batch.set(before, batch.get(before).thatIs(Nature.REJECTED));
        batch.set(before + FEW, batch.get(before + FEW).thatIs(Nature.UNDECODABLE));
        stage.ledger.note("the lab writes " + batch.get(before) + ", which always gets 422, and offset "
                + batch.get(before + FEW).offset() + ", which is not JSON");
        stage.writer.write(batch);
    }

    private void aborted() {
        List<TrialRecord> aborted = stage.writer.draft(partition, FEW);
        stage.ledger.note(
                "the lab writes " + aborted.get(0) + " and " + (FEW - 1) + " more in a transaction, and aborts it");
        stage.writer.writeAndAbort(aborted);
        stage.writer.write(stage.writer.draft(partition, BATCH));
    }
}
