package kafkalab.pool.internal.workers;

import java.time.Duration;
import org.slf4j.Logger;

/** Lets a few warnings a minute through, so that an outage cannot fill the disk. The rest are logged at debug level. */
public final class LogLimit {
    private static final long MINUTE = Duration.ofMinutes(1).toNanos();

    private final Logger log;
    private final int perMinute;

    // Guarded by this.
    private long minuteBegan = System.nanoTime();
    private long inThisMinute;

    public LogLimit(Logger log, int perMinute) {
        this.log = log;
        this.perMinute = perMinute;
    }

    public void warn(String format, Object... arguments) {
        long number = count();
        if (number < perMinute) {
            log.warn(format, arguments);
        } else if (number == perMinute) {
            log.warn(format + " (more of these in this minute go to the debug log)", arguments);
        } else {
            log.debug(format, arguments);
        }
    }

    private synchronized long count() {
        long now = System.nanoTime();
        if (now - minuteBegan >= MINUTE) {
            minuteBegan = now;
            inThisMinute = 0;
        }
        return ++inThisMinute;
    }
}
