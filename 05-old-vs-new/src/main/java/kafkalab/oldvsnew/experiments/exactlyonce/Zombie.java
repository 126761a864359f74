package kafkalab.oldvsnew.experiments.exactlyonce;

import java.util.Map;
import kafkalab.oldvsnew.exactlyonce.sql.SqlHandler.Outcome;
import kafkalab.oldvsnew.experiments.exactlyonce.LedgerConsumer.Stall;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.Event;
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
        PaymentsScenario scenario = new PaymentsScenario(lab, "zombie: A stalls, B takes over, A wakes");
        try (ChildJvm a = scenario.start("A", CommitTime.TOGETHER, Stall.BEFORE_THE_BATCH, SOON_EVICTED);
                ChildJvm b = scenario.start("B", CommitTime.TOGETHER, Stall.NEVER, Map.of())) {
            a.send("go");
            a.awaitLine(LedgerConsumer.STALLED);
            long atTheStall = scenario.applied().balance();

            b.send("go");
            scenario.await(
                    "B to apply the rest",
                    b,
                    () -> scenario.history.finishedRecords() == PaymentsScenario.AMOUNTS.size());
            long afterB = scenario.applied().balance();

            a.send("wake");
            Outcome lateBatch = Outcome.valueOf(a.awaitLine(LedgerConsumer.BATCH_ENDED));
            scenario.await(
                    "A to learn of its eviction, which ends its band in the report",
                    a,
                    () -> !scenario.history.events(Event.Kind.EVICTED).isEmpty());
            return new Result(atTheStall, afterB, lateBatch, scenario.applied());
        }
    }

    /** The balance at two moments, how A's late transaction ended, and the ledger after it. */
    public record Result(long atTheStall, long afterB, Outcome lateBatch, AppliedPayments payments)
            implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("balance when A stalls: %d", atTheStall);
            out.line("balance after B:       %d", afterB);
            out.line("A's late transaction:  %s", lateBatch);
            out.answer("%d payments counted twice. %s", payments.repeated().size(), payments.inWords());
        }
    }
}
