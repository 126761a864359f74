package kafkalab.oldvsnew.exactlyonce.sql;

import java.util.concurrent.CountDownLatch;
import kafkalab.support.Deadline;
import org.apache.kafka.clients.consumer.ConsumerRecords;

/** Stands still with its first batch in hand, and no transaction open. */
final class StallingHandler extends PaymentHandler {
    final CountDownLatch stalled = new CountDownLatch(1);
    final CountDownLatch wake = new CountDownLatch(1);

    @Override
    public void beforeBatch(ConsumerRecords<String, String> batch) {
        stalled.countDown();
        Deadline.await("the test to wake this member", wake);
    }
}
