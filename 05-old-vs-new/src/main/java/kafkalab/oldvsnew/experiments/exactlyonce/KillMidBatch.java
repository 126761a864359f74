package kafkalab.oldvsnew.experiments.exactlyonce;

import java.util.Map;
import kafkalab.oldvsnew.experiments.exactlyonce.LedgerConsumer.Stall;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.Event;
import kafkalab.support.process.ChildJvm;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** Kills a JVM in the middle of its second batch of payments, and lets another finish the job. */
public record KillMidBatch(CommitTime commit) implements Experiment<KillMidBatch.Result> {
    /** A successor with the same id takes over at once. Without one it would wait out a session, 45 s by default. */
    private static final Map<String, Object> SAME_SEAT = Map.of(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, "bookkeeper");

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
        PaymentsScenario office = PaymentsScenario.open(lab, name() + ": A is killed, B takes over");
        try (ChildJvm a = office.hire("A", commit, Stall.AFTER_THE_ROW, SAME_SEAT);
                ChildJvm b = office.hire("B", commit, Stall.NEVER, SAME_SEAT)) {
            a.send(LedgerConsumer.GO);
            a.awaitLine(LedgerConsumer.STALLED);
            a.kill();
            office.history().member("A").crashed();

            b.send(LedgerConsumer.GO);
            Deadline.until(
                    "B to reach the end",
                    () -> hasFinished(office) || !b.handle().isAlive());
            return new Result(office.booksFrom(b));
        }
    }

    private static boolean hasFinished(PaymentsScenario office) {
        return office.history().events(Event.Kind.ASSIGNED).stream()
                        .anyMatch(event -> event.member().equals("B"))
                && office.history().events(Event.Kind.COMMITTED).stream()
                        .anyMatch(event -> event.offset() == PaymentsScenario.PAYMENTS);
    }

    public record Result(AppliedPayments books) implements Observation {
        @Override
        public void narrate(Narrator out) {
            books.list(out);
            out.answer("%s", books.inWords());
        }
    }
}
