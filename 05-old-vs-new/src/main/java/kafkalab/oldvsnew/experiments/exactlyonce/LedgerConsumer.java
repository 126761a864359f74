package kafkalab.oldvsnew.experiments.exactlyonce;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.stream.Collectors;
import kafkalab.oldvsnew.exactlyonce.sql.SqlConsumer;
import kafkalab.oldvsnew.exactlyonce.sql.SqlHandler;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import kafkalab.support.process.ChildTask;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/**
 * A JVM that adds payments to the {@link Ledger}, and stalls where it is told to, so that its parent can kill it or let
 * it be evicted. It starts at its parent's first line, and a stall ends at the next.
 */
final class LedgerConsumer implements SqlHandler<String, String> {
    static final String STALLED = "stalled";
    static final String BATCH_ENDED = "batch ended ";

    /** The rest of this line is the balance, and then each amount that went into it. */
    static final String LEDGER = "ledger ";

    /** The offset of the payment of 8, in the middle of the second batch. */
    private static final long STALL_OFFSET = 7;

    enum Stall {
        NEVER,
        /** With that payment just written. */
        AFTER_THE_ROW,
        /** With that payment's batch polled, and no transaction open yet. */
        BEFORE_THE_BATCH
    }

    record Task(String name, CommitTime commit, Stall stall, Map<String, Object> config, String topic, Path file)
            implements ChildTask {
        @Override
        public void run(BlockingQueue<String> fromParent) throws SQLException, InterruptedException {
            Sqlite.at(file).connect().close(); // Loads the driver while there is time to spare.
            fromParent.take();
            new LedgerConsumer(this, fromParent).consume();
        }
    }

    private final Task task;
    private final BlockingQueue<String> fromParent;
    private final Recorder recorder;
    private final Ledger ledger;

    private LedgerConsumer(Task task, BlockingQueue<String> fromParent) throws SQLException {
        this.task = task;
        this.fromParent = fromParent;
        recorder = History.printingTo(System.out).member(task.name());
        ledger = Ledger.open(Sqlite.at(task.file()));
    }

    private void consume() throws SQLException {
        printLedger();
        task.config().putAll(recorder.commitRecording());
        if (task.commit() == CommitTime.TOGETHER) {
            try (var consumer = new SqlConsumer<>(task.config(), ledger.database(), this)) {
                consumer.run(List.of(task.topic()), recorder);
            }
            return;
        }
        try (var consumer = new KafkaConsumer<String, String>(task.config())) {
            consumer.subscribe(List.of(task.topic()), recorder);
            if (task.commit() == CommitTime.BEFORE) {
                BrokenLoops.commitBeforeLosesRecords(consumer, this::applyByItself);
            } else {
                BrokenLoops.commitAfterRepeatsRecords(consumer, this::applyByItself);
            }
        }
    }

    private void applyByItself(ConsumerRecord<String, String> record) throws SQLException {
        ledger.add(record);
        printLedger();
        recorder.processed(record);
        stallIf(Stall.AFTER_THE_ROW, record);
    }

    @Override
    public void beforeBatch(ConsumerRecords<String, String> batch) {
        batch.forEach(record -> stallIf(Stall.BEFORE_THE_BATCH, record));
    }

    @Override
    public void apply(Connection transaction, ConsumerRecord<String, String> record) throws SQLException {
        Ledger.add(transaction, record);
        stallIf(Stall.AFTER_THE_ROW, record);
    }

    @Override
    public void afterBatch(ConsumerRecords<String, String> batch, Outcome outcome) {
        printLedger();
        if (outcome == Outcome.COMMITTED) {
            batch.forEach(recorder::processed);
        }
        System.out.println(BATCH_ENDED + outcome);
    }

    private void stallIf(Stall here, ConsumerRecord<String, String> record) {
        if (task.stall() == here && record.offset() == STALL_OFFSET) {
            System.out.println(STALLED);
            Deadline.until("the word to go on", () -> fromParent.poll() != null);
        }
    }

    /** The parent does not open the file itself: without a JVM flag, JDK 24 and newer would warn of SQLite's driver. */
    private void printLedger() {
        try {
            String amounts =
                    ledger.amounts().stream().map(amount -> " " + amount).collect(Collectors.joining());
            System.out.println(LEDGER + ledger.balance() + amounts);
        } catch (SQLException e) {
            throw new LabException("Cannot read the ledger: " + e.getMessage(), e);
        }
    }
}
