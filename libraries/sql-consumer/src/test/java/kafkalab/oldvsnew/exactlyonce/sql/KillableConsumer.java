package kafkalab.oldvsnew.exactlyonce.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import kafkalab.oldvsnew.exactlyonce.sql.SqlHandler.Outcome;
import kafkalab.support.Deadline;
import kafkalab.support.process.ChildTask;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;

/** A JVM that applies payments up to a chosen point of a chosen batch, and waits there to be killed. */
final class KillableConsumer extends PaymentHandler {
    /** The rest of this line is how many payments this JVM has committed. */
    static final String WAITING = "waiting ";

    enum Point {
        AFTER_THE_OFFSET,
        AFTER_A_ROW,
        BEFORE_THE_COMMIT,
        AFTER_THE_COMMIT
    }

    private final Point point;
    private int batchesLeft;
    private int rowsLeft;
    private int committed;

    private KillableConsumer(Point point, int batches) {
        this.point = point;
        batchesLeft = batches;
    }

    /** The fatal batch counts from 1. The JVM joins the group when its parent sends a line. */
    record Task(Map<String, Object> config, String databaseUrl, String topic, Point point, int fatalBatch)
            implements ChildTask {
        @Override
        public void run(BlockingQueue<String> fromParent) throws SQLException, InterruptedException {
            Database database = new TestDatabase(databaseUrl);
            database.connect().close(); // Loads the driver while there is time to spare.
            try (var consumer = new SqlConsumer<>(config, database, new KillableConsumer(point, fatalBatch))) {
                fromParent.take();
                consumer.run(List.of(topic));
            }
        }
    }

    @Override
    public void beforeBatch(ConsumerRecords<String, String> batch) {
        batchesLeft--;
        rowsLeft = batch.count();
    }

    @Override
    public void apply(Connection transaction, ConsumerRecord<String, String> record) throws SQLException {
        reach(Point.AFTER_THE_OFFSET);
        super.apply(transaction, record);
        reach(Point.AFTER_A_ROW);
        if (--rowsLeft == 0) {
            reach(Point.BEFORE_THE_COMMIT);
        }
    }

    @Override
    public void afterBatch(ConsumerRecords<String, String> batch, Outcome outcome) {
        if (outcome != Outcome.COMMITTED) {
            throw new IllegalStateException("With one member and a sound database, a batch ended as " + outcome);
        }
        committed += batch.count();
        reach(Point.AFTER_THE_COMMIT);
    }

    private void reach(Point here) {
        if (here == point && batchesLeft == 0) {
            System.out.println(WAITING + committed);
            Deadline.await("the kill", new CountDownLatch(1));
        }
    }
}
