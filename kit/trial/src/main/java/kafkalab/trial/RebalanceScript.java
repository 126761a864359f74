package kafkalab.trial;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import kafkalab.support.Skipped;
import kafkalab.trial.stage.Instance;
import kafkalab.trial.stage.Stage;
import kafkalab.trial.stage.TrialRecord;
import org.apache.kafka.clients.admin.MemberDescription;

/** The one script with two instances: the second joins while records are held, and then one is stopped. */
record RebalanceScript(Stage stage, Moves moves, int before) {
    /** A classic member hears of a rebalance at its next heartbeat, which by default is 3 s away. */
    private static final Duration TIME_TO_REBALANCE = Duration.ofSeconds(4);

    void play() {
        addAMember();
        stage.awaitAllDone();
        List<TrialRecord> both = new ArrayList<>();
        List<TrialRecord> held = new ArrayList<>();
        for (int each = 0; each < Stage.PARTITIONS; each++) {
            List<TrialRecord> batch = stage.writer.draft(each, Scripts.BATCH);
            both.addAll(batch);
            held.addAll(batch.subList(before, Scripts.BATCH));
        }
        moves.writeAndHold(both, held, " and all after it, and likewise in the other partition");
        int members = stage.group.members().size();
        moves.stopTheBusiest();
        if (stage.group.members().size() >= members) {
            stage.group.evictEveryMember();
        }
    }

    private void addAMember() {
        List<TrialRecord> both = new ArrayList<>();
        List<TrialRecord> held = new ArrayList<>();
        List<TrialRecord> later = new ArrayList<>();
        for (int each = 0; each < Stage.PARTITIONS; each++) {
            List<TrialRecord> batch = stage.writer.draft(each, Scripts.BATCH);
            later.addAll(Moves.shareKey(batch, before));
            both.addAll(batch);
            held.add(batch.get(before));
        }
        moves.writeAndHold(both, held, ", whose key later records share, and likewise in the other partition");
        startASecond();
        // A new owner that starts past a held record gets these, and overtakes it.
        for (TrialRecord first : held) {
            TrialRecord next =
                    stage.writer.draft(first.partition().partition(), 1).get(0).withKey(first.key());
            stage.writer.write(List.of(next));
            later.add(next);
        }
        stage.waitUpTo(TIME_TO_REBALANCE, moves.anyIsDone(later));
        moves.release();
    }

    private void startASecond() {
        Collection<MemberDescription> first = stage.group.members();
        Instance second = stage.orchestrator.start();
        AtomicBoolean joined = new AtomicBoolean();
        stage.waitUpTo(stage.waits.patience(), () -> {
            Collection<MemberDescription> now = stage.group.members();
            joined.set(now.size() > first.size());
            return joined.get() || hasFenced(now, first) || !stage.orchestrator.isRunning(second);
        });
        if (!joined.get()) {
            stage.orchestrator.keepOne();
            moves.release();
            stage.awaitAllDone();
            throw new Skipped("a second instance did not join beside the first. If they share a port or a"
                    + " group.instance.id, give each its own with {port} or {instance}");
        }
        stage.ledger.note(second.name() + " joins the group");
    }

    /** Whether a static member has taken the place of another with the same instance id. */
    private static boolean hasFenced(Collection<MemberDescription> now, Collection<MemberDescription> first) {
        return now.stream()
                .anyMatch(member -> first.stream()
                        .anyMatch(old -> old.groupInstanceId().isPresent()
                                && old.groupInstanceId().equals(member.groupInstanceId())
                                && !old.consumerId().equals(member.consumerId())));
    }
}
