package kafkalab.pool.plain;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.errors.InterruptException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Works through one batch of one partition, in order. A worker thread calls run, and the poll thread the rest. */
public final class ConsumerWorker<K, V> implements Runnable {
    /** Returns when the record is done. If it throws, the record is tried again, however long that takes. */
    public interface Work<K, V> {
        void handle(ConsumerRecord<K, V> record) throws Exception;
    }

    private static final Logger log = LoggerFactory.getLogger(ConsumerWorker.class);

    private final Queue<ConsumerRecord<K, V>> unfinished;
    private final OffsetAndMetadata end;
    private final Work<K, V> work;
    private final BooleanSupplier lease;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final ReentrantLock running = new ReentrantLock();

    ConsumerWorker(List<ConsumerRecord<K, V>> batch, OffsetAndMetadata end, Work<K, V> work, BooleanSupplier lease) {
        this.unfinished = new ConcurrentLinkedQueue<>(batch);
        this.end = end;
        this.work = work;
        this.lease = lease;
    }

    @Override
    public void run() {
        running.lock();
        try {
            long backoffMs = 0;
            while (!unfinished.isEmpty() && !stopped.await(backoffMs, TimeUnit.MILLISECONDS)) {
                boolean finished = lease.getAsBoolean() && tryFirst();
                backoffMs = finished ? 0 : Math.min(2 * backoffMs + 100, 3_000);
            }
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } finally {
            running.unlock();
        }
    }

    private boolean tryFirst() {
        ConsumerRecord<K, V> record = unfinished.element();
        try {
            work.handle(record);
        } catch (Exception e) {
            log.warn("Offset {} of {}-{} failed", record.offset(), record.topic(), record.partition(), e);
            return false;
        }
        // Work that was interrupted may have returned half done.
        return !Thread.currentThread().isInterrupted() && unfinished.remove(record);
    }

    /** What is safe to commit: the first offset that is not finished. */
    OffsetAndMetadata commitPoint(String metadata) {
        ConsumerRecord<K, V> first = unfinished.peek();
        return first == null
                ? new OffsetAndMetadata(end.offset(), end.leaderEpoch(), metadata)
                : new OffsetAndMetadata(first.offset(), first.leaderEpoch(), metadata);
    }

    void stop() {
        stopped.countDown();
    }

    /** After {@link #stop}, waits for the record in hand. A worker that is still queued holds no lock. */
    void awaitStop(long deadlineNanos) {
        try {
            if (running.tryLock(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                running.unlock();
            }
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
