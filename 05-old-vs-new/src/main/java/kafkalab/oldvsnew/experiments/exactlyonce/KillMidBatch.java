package kafkalab.oldvsnew.experiments.exactlyonce;

import java.util.Map;
import kafkalab.oldvsnew.experiments.exactlyonce.LedgerConsumer.Stall;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.Event;
import kafkalab.support.history.Verdict;
import kafkalab.support.process.ChildJvm;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** Kills a JVM in the middle of its second batch of payments, and lets another finish the job. */
public record KillMidBatch(CommitTime commit) implements Experiment<KillMidBatch.Result> {
    /** A successor with the same id takes over at once. Without one it would wait out a session, 45 s by default. */
    private static final Map<String, Object> SAME_INSTANCE_ID =
            Map.of(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, "ledger");

    @Override
    public String name() {
        return switch (commit) {
            case BEFORE -> "commit-before";
            case AFTER -> "commit-after";
            case TOGETHER -> "sql-offsets";
        };
    }

    @Override
    public String question() {
        return switch (commit) {
            case BEFORE ->
                "Payments 1 to 10 come in batches of five. A JVM commits each batch before the work, and is killed"
                        + " after payment 8. What is the balance once another has taken over?";
            case AFTER -> "The same kill after payment 8, with each batch committed after the work. And now?";
            case TOGETHER -> "The same kill after payment 8, with results and offsets in one SQL transaction. And now?";
        };
    }

    @Override
    public Result run(Lab lab) {
        PaymentsScenario scenario = new PaymentsScenario(lab, name() + ": A is killed, B takes over");
        try (ChildJvm a = scenario.start("A", commit, Stall.AFTER_THE_ROW, SAME_INSTANCE_ID);
                ChildJvm b = scenario.start("B", commit, Stall.NEVER, SAME_INSTANCE_ID)) {
            a.send("go");
            a.awaitLine(LedgerConsumer.STALLED);
            a.kill();
            scenario.history.member("A").crashed();

            b.send("go");
            scenario.await("B to reach the end", b, () -> hasFinished(scenario));
            return new Result(scenario.applied(), scenario.history.check());
        }
    }

    private static boolean hasFinished(PaymentsScenario scenario) {
        return scenario.history.events(Event.Kind.ASSIGNED).stream()
                        .anyMatch(event -> event.member().equals("B"))
                && scenario.history.events(Event.Kind.COMMITTED).stream()
                        .anyMatch(event -> event.offset() == PaymentsScenario.AMOUNTS.size());
    }

    public record Result(AppliedPayments payments, Verdict verdict) implements Observation {
        @Override
        public void narrate(Narrator out) {
            payments.list(out);
            out.line("Payment 1 has offset 0.");
            out.verdict(verdict);
            out.answer("%s", payments.inWords());
        }
    }
}
