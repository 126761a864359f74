package kafkalab.oldvsnew.experiments.exactlyonce;

import java.util.Map;
import kafkalab.oldvsnew.experiments.exactlyonce.LedgerConsumer.Stall;
import kafkalab.oldvsnew.exactlyonce.sql.SqlHandler.Outcome;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.process.ChildJvm;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** Lets a member stall until the group evicts it, and then write the batch that it was holding. */
public record Zombie() implements Experiment<Zombie.Result> {
    /** The default is 5 minutes. */
    private static final Map<String, Object> SOON_EVICTED = Map.of(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, 500);

    @Override
    public String name() {
        return "zombie";
    }

    @Override
    public String question() {
        return "A stalls with payments 6 to 10 in hand, and is evicted. B applies them. Then A wakes and writes. Do"
                + " they count twice?";
    }

    @Override
    public Result run(Lab lab) {
        PaymentsScenario office = PaymentsScenario.open(lab, "zombie: A stalls, B takes over, A wakes");
        try (ChildJvm a = office.hire("A", CommitTime.TOGETHER, Stall.BEFORE_THE_BATCH, SOON_EVICTED);
                ChildJvm b = office.hire("B", CommitTime.TOGETHER, Stall.NEVER, Map.of())) {
            a.send(LedgerConsumer.GO);
            a.awaitLine(LedgerConsumer.STALLED);
            long atTheStall = office.booksFrom(a).balance();

            b.send(LedgerConsumer.GO);
            Deadline.until(
                    "B to apply the rest",
                    () -> office.history().finishedRecords() == PaymentsScenario.PAYMENTS
                            || !b.handle().isAlive());
            long afterB = office.booksFrom(b).balance();

            a.send(LedgerConsumer.WAKE);
            Outcome lateBatch = Outcome.valueOf(a.awaitLine(LedgerConsumer.WOKEN_BATCH));
            return new Result(atTheStall, afterB, lateBatch, office.booksFrom(a));
        }
    }

    /** The balance at two moments, how A's late transaction ended, and the ledger after it. */
    public record Result(long atTheStall, long afterB, Outcome lateBatch, AppliedPayments books) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("balance when A stalls: %d", atTheStall);
            out.line("balance after B:       %d", afterB);
            out.line("A's late transaction:  %s", lateBatch);
            out.answer("%d payments counted twice. %s", books.repeated().size(), books.inWords());
        }
    }
}
