package kafkalab.pool.experiments;

import java.util.concurrent.CountDownLatch;
import kafkalab.support.Deadline;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Makes the record at one offset of partition 0 take as long as the experiment wants. */
public final class SlowRecord {
    private final long offset;
    private final CountDownLatch started = new CountDownLatch(1);
    private final CountDownLatch released = new CountDownLatch(1);

    public SlowRecord(long offset) {
        this.offset = offset;
    }

    /** Call it from the handler. */
    public void hold(ConsumerRecord<?, ?> record) {
        if (record.partition() == 0 && record.offset() == offset) {
            started.countDown();
            Deadline.await("offset " + offset + " to be released", released);
        }
    }

    public void awaitStart() {
        Deadline.await("offset " + offset + " to start", started);
    }

    public void release() {
        released.countDown();
    }
}
