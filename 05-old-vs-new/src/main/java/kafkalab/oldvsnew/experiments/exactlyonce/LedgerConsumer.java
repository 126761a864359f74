package kafkalab.oldvsnew.experiments.exactlyonce;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import kafkalab.oldvsnew.exactlyonce.sql.Database;
import kafkalab.oldvsnew.exactlyonce.sql.SqlConsumer;
import kafkalab.oldvsnew.exactlyonce.sql.SqlHandler;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;
import kafkalab.support.cluster.ClientConfigFile;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import kafkalab.support.process.ChildJvm;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/**
 * A JVM that adds payments to the {@link Ledger}, and stalls where it is told to, so that its parent can kill it or let
 * it be evicted. The main thread consumes; the parent's commands come on another, and meet it only at the latches.
 */
public final class LedgerConsumer implements SqlHandler<String, String> {
    static final String GO = "go";
    static final String WAKE = "wake";
    static final String REPORT = "report ";
    static final String STALLED = "stalled";
    static final String WOKEN_BATCH = "woken batch ";

    /** The offset of the payment of 8, in the middle of the second batch. */
    private static final long FATEFUL = 7;

    /** Where to stand still. */
    enum Stall {
        NEVER,
        /** With the fateful record just written. */
        AFTER_THE_ROW,
        /** With the fateful record's batch polled, and no transaction open yet. */
        BEFORE_THE_BATCH
    }

    private final Recorder recorder;
    private final Database database;
    private final Stall stall;
    private final CountDownLatch go = new CountDownLatch(1);
    private final CountDownLatch wake = new CountDownLatch(1);

    private LedgerConsumer(Recorder recorder, Database database, Stall stall) {
        this.recorder = recorder;
        this.database = database;
        this.stall = stall;
    }

    /** Takes a name, a {@link Stall}, a {@link CommitTime}, the topic, a file of settings and the ledger's file. */
    public static void main(String[] args) throws SQLException {
        Recorder recorder = History.printingTo(System.out).member(args[0]);
        LedgerConsumer keeper = new LedgerConsumer(recorder, Sqlite.at(Path.of(args[5])), Stall.valueOf(args[1]));
        ChildJvm.followParent(keeper::obey);
        Map<String, Object> config = ClientConfigFile.load(Path.of(args[4]));
        config.putAll(recorder.commitRecording());
        keeper.consume(CommitTime.valueOf(args[2]), List.of(args[3]), config);
    }

    private void consume(CommitTime commit, List<String> topics, Map<String, Object> config) throws SQLException {
        if (commit == CommitTime.TOGETHER) {
            try (var consumer = new SqlConsumer<>(config, database, this)) {
                openWhenTold();
                consumer.run(topics, recorder);
            }
            return;
        }
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            Ledger ledger = openWhenTold();
            consumer.subscribe(topics, recorder);
            BrokenLoops.Work work = record -> {
                ledger.add(record);
                recorder.processed(record);
                stallIf(Stall.AFTER_THE_ROW, record);
            };
            if (commit == CommitTime.BEFORE) {
                BrokenLoops.commitBeforeLosesRecords(consumer, work);
            } else {
                BrokenLoops.commitAfterRepeatsRecords(consumer, work);
            }
        }
    }

    private Ledger openWhenTold() throws SQLException {
        database.connect().close(); // Loads the driver while there is time to spare.
        Deadline.await("the word to start", go);
        return Ledger.open(database);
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
        if (outcome == Outcome.COMMITTED) {
            batch.forEach(recorder::processed);
        }
        if (wake.getCount() == 0) {
            System.out.println(WOKEN_BATCH + outcome);
        }
    }

    private void stallIf(Stall here, ConsumerRecord<String, String> record) {
        if (stall == here && record.offset() == FATEFUL) {
            System.out.println(STALLED);
            Deadline.await("the word to wake", wake);
        }
    }

    private void obey(String command) {
        switch (command) {
            case GO -> go.countDown();
            case WAKE -> wake.countDown();
            case REPORT -> report();
            default -> throw new IllegalArgumentException("Unknown command: " + command);
        }
    }

    /** Prints the balance, and then each amount. */
    private void report() {
        try {
            Ledger ledger = new Ledger(database);
            String amounts =
                    ledger.amounts().stream().map(amount -> " " + amount).collect(Collectors.joining());
            System.out.println(REPORT + ledger.balance() + amounts);
        } catch (SQLException e) {
            throw new LabException("Cannot read the ledger: " + e.getMessage(), e);
        }
    }
}
