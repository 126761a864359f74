package kafkalab.oldvsnew.experiments.exactlyonce;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.LabException;
import kafkalab.support.history.History;
import kafkalab.support.process.ChildJvm;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Payments of 1 to 10 on one partition, a ledger's file, and the {@link LedgerConsumer} JVMs that share them. */
final class PaymentsScenario {
    static final List<Long> AMOUNTS = LongStream.rangeClosed(1, 10).boxed().toList();

    final History history;

    private final Lab lab;
    private final String topic;
    private final String group;
    private final Path file;
    private volatile AppliedPayments applied = new AppliedPayments(AMOUNTS, List.of(), 0);

    PaymentsScenario(Lab lab, String title) {
        this.lab = lab;
        topic = lab.topic("payments", 1);
        group = lab.group("ledger");
        file = lab.folder().resolve("ledger.db");
        history = lab.history(title);
        lab.send(
                AMOUNTS.stream()
                        .map(amount -> new ProducerRecord<String, String>(topic, amount.toString()))
                        .toList(),
                history);
    }

    /** Starts a JVM, which joins the group once it is sent a line. */
    ChildJvm start(String name, CommitTime commit, LedgerConsumer.Stall stall, Map<String, Object> moreSettings) {
        var settings = lab.consumerSettings()
                .mode(GroupMode.CLASSIC_EAGER)
                .group(group)
                .with(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 5)
                .with(moreSettings);
        return ChildJvm.of(new LedgerConsumer.Task(name, commit, stall, settings.toMap(), topic, file))
                .flags(Sqlite.JVM_FLAGS)
                .linesTo(line -> history.accept(line) || acceptLedger(line))
                .start();
    }

    private boolean acceptLedger(String line) {
        if (!line.startsWith(LedgerConsumer.LEDGER)) {
            return false;
        }
        List<Long> numbers =
                Arrays.stream(line.split(" ")).skip(1).map(Long::valueOf).toList();
        applied = new AppliedPayments(AMOUNTS, numbers.subList(1, numbers.size()), numbers.get(0));
        return true;
    }

    /** Waits for the condition. If the JVM ends first, it throws with that JVM's output. */
    void await(String what, ChildJvm jvm, BooleanSupplier condition) {
        Deadline.until(what, () -> condition.getAsBoolean() || !jvm.handle().isAlive());
        if (!condition.getAsBoolean()) {
            throw new LabException(
                    "A JVM ended while the lab waited for " + what + ":\n" + String.join("\n", jvm.lines()));
        }
    }

    /** The ledger as a JVM last saw it, which each does before it reports a payment as done. */
    AppliedPayments applied() {
        return applied;
    }
}
