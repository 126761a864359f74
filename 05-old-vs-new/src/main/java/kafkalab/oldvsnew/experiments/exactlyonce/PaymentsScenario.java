package kafkalab.oldvsnew.experiments.exactlyonce;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import kafkalab.oldvsnew.Settings;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.cluster.ClientConfigFile;
import kafkalab.support.history.History;
import kafkalab.support.process.ChildJvm;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Ten payments on one partition, a ledger's file, and the {@link LedgerConsumer} JVMs that share them. */
record PaymentsScenario(Lab lab, String topic, String group, Path folder, History history) {
    static final int PAYMENTS = 10;

    static PaymentsScenario open(Lab lab, String title) {
        PaymentsScenario office =
                new PaymentsScenario(lab, lab.topic("payments", 1), lab.group("ledger"), lab.folder(), lab.history(title));
        lab.send(office.payments(), office.history);
        return office;
    }

    private List<ProducerRecord<String, String>> payments() {
        return Ledger.payments(topic, 1, PAYMENTS);
    }

    /** Starts a JVM, which joins the group once it is sent {@link LedgerConsumer#GO}. */
    ChildJvm hire(String name, CommitTime commit, LedgerConsumer.Stall stall, Map<String, Object> moreSettings) {
        Map<String, Object> config = Settings.inGroup(lab.connection(), GroupMode.CLASSIC_EAGER, group);
        config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 5);
        config.putAll(moreSettings);
        Path settings = ClientConfigFile.store(config, folder.resolve(name + ".properties"));
        Path ledger = folder.resolve("ledger.db");
        return ChildJvm.of(LedgerConsumer.class)
                .flags(Sqlite.JVM_FLAGS)
                .linesTo(history::accept)
                .start(name, stall.name(), commit.name(), topic, settings.toString(), ledger.toString());
    }

    AppliedPayments booksFrom(ChildJvm bookkeeper) {
        bookkeeper.send(LedgerConsumer.REPORT);
        List<Long> numbers = Arrays.stream(
                        bookkeeper.awaitLine(LedgerConsumer.REPORT).split(" "))
                .map(Long::valueOf)
                .toList();
        List<Long> sent = payments().stream()
                .map(payment -> Long.valueOf(payment.value()))
                .toList();
        return new AppliedPayments(sent, numbers.subList(1, numbers.size()), numbers.get(0));
    }
}
