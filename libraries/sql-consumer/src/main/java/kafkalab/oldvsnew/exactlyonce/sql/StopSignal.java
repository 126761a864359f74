package kafkalab.oldvsnew.exactlyonce.sql;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.WakeupException;

/** The request to stop, which ends every wait with Kafka's {@link WakeupException}. Any thread may use it. */
final class StopSignal {
    /** How long a transaction may go on after the request. */
    static final Duration GRACE = Duration.ofSeconds(5);

    private final CountDownLatch requested = new CountDownLatch(1);
    private volatile long requestedAt;

    synchronized void request() {
        if (!isRequested()) {
            requestedAt = System.nanoTime();
            requested.countDown();
        }
    }

    boolean isRequested() {
        return requested.getCount() == 0;
    }

    boolean isOverdue() {
        return isRequested() && System.nanoTime() - requestedAt > GRACE.toNanos();
    }

    void throwIfRequested() {
        if (isRequested()) {
            throw new WakeupException();
        }
    }

    void pause(Duration time) {
        try {
            if (requested.await(time.toNanos(), TimeUnit.NANOSECONDS)) {
                throw new WakeupException();
            }
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
