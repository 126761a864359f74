package kafkalab.oldvsnew.experiments.exactlyonce;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Turns orders into invoices, Kafka to Kafka. A stalls before it commits, and B does the work again. */
public record KafkaTransaction(GroupMode mode) implements Experiment<KafkaTransaction.Result> {
    private static final int ORDERS = 3;

    @Override
    public String name() {
        return "kafka-transaction";
    }

    @Override
    public String question() {
        return "A writes three invoices in a Kafka transaction and stalls. B writes them again and commits. How many"
                + " does a reader see?";
    }

    @Override
    public Result run(Lab lab) {
        TransactionalClients transactions = new TransactionalClients(lab);
        String orders = lab.topic("orders", 1);
        TopicPartition invoices = new TopicPartition(lab.topic("invoices", 1), 0);
        String group = lab.group("billing");
        lab.send(SampleData.roundRobin(orders, 1, ORDERS));
        Map<String, Object> config = lab.consumerSettings()
                .mode(mode)
                .group(group)
                .with(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed")
                .toMap();

        try (var a = transactions.producer(group);
                var b = transactions.producer(group)) {
            a.initTransactions();
            writeInvoices(config, orders, a, invoices.topic());

            b.initTransactions(); // The same transactional.id: this aborts A's transaction, and fences A.
            Map<TopicPartition, Long> afterAbort = lab.groups().committed(group);
            writeInvoices(config, orders, b, invoices.topic());
            b.commitTransaction();
            transactions.awaitMarkers(group);

            Optional<String> refusal = tryToCommit(a);
            return new Result(
                    afterAbort.values().stream().findAny(),
                    lab.groups().committed(group).values().stream().findAny(),
                    refusal,
                    transactions.read(invoices, "read_committed"),
                    transactions.read(invoices, ConsumerConfig.DEFAULT_ISOLATION_LEVEL));
        }
    }

    /** Everything but the commit. */
    private static void writeInvoices(
            Map<String, Object> config, String orders, KafkaProducer<String, String> producer, String invoices) {
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            consumer.subscribe(List.of(orders));
            producer.beginTransaction();
            Deadline deadline = Deadline.waitingFor(ORDERS + " orders");
            for (int written = 0; written < ORDERS; deadline.check()) {
                ConsumerRecords<String, String> batch = consumer.poll(Polling.TIMEOUT);
                for (ConsumerRecord<String, String> order : batch) {
                    String invoice = order.value().replace("order", "invoice");
                    // A send that fails makes the commit throw.
                    var unused = producer.send(new ProducerRecord<>(invoices, invoice));
                }
                if (!batch.isEmpty()) {
                    producer.sendOffsetsToTransaction(batch.nextOffsets(), consumer.groupMetadata());
                }
                written += batch.count();
            }
            producer.flush();
        }
    }

    private static Optional<String> tryToCommit(KafkaProducer<String, String> producer) {
        try {
            producer.commitTransaction();
            return Optional.empty();
        } catch (KafkaException e) {
            return Optional.of(e.getClass().getSimpleName());
        }
    }

    /** The group's offset at two moments, what A's late commit threw, and what each kind of reader saw. */
    public record Result(
            Optional<Long> afterAbort,
            Optional<Long> afterCommit,
            Optional<String> refusal,
            List<ConsumerRecord<String, String>> readCommitted,
            List<ConsumerRecord<String, String>> readUncommitted)
            implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("the group's offset after A's abort:  %s", inWords(afterAbort));
            out.line("the group's offset after B's commit: %s", inWords(afterCommit));
            out.line("A's late commit:                     %s", refusal.orElse("accepted"));
            out.blank();
            out.table(new Table("isolation.level", "offsets read", "different invoices")
                    .row("read_committed", Polling.offsets(readCommitted), different(readCommitted))
                    .row("read_uncommitted", Polling.offsets(readUncommitted), different(readUncommitted)));
            out.answer(
                    "%d with read_committed, and %d with read_uncommitted, which is the default.",
                    readCommitted.size(), readUncommitted.size());
        }

        private static String inWords(Optional<Long> offset) {
            return offset.map(String::valueOf).orElse("none");
        }

        private static long different(List<ConsumerRecord<String, String>> records) {
            return records.stream().map(ConsumerRecord::value).distinct().count();
        }
    }
}
