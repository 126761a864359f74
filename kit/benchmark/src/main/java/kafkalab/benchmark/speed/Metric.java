package kafkalab.benchmark.speed;

import java.util.Locale;
import kafkalab.benchmark.Samples;

/** A number that a run yields. */
enum Metric {
    RATE("Records a second", "%,.0f"),
    SHARE_OF_LIMIT("Share of the limit", "%.1f%%"),
    CPU("CPU microseconds a record", "%.1f"),
    DURATION("Milliseconds in all", "%,.0f"),
    LAST_KEY_BEGAN("Milliseconds until every key has had a turn", "%,.0f"),
    LIVE_HEAP("Live heap half way, MB", "%.1f"),
    P50("Latency p50, ms", "%.2f"),
    P99("Latency p99, ms", "%.2f"),
    IDLE_CPU("Share of one core", "%.1f%%"),
    REPEATS("Records repeated", "%,.0f"),
    LOST("Records lost, worst run", "%,.0f");

    final String title;
    private final String pattern;

    Metric(String title, String pattern) {
        this.title = title;
        this.pattern = pattern;
    }

    /** The one figure for several runs. A median would hide a loss. */
    double summarize(Samples runs) {
        return this == LOST ? runs.max() : runs.median();
    }

    String format(double value) {
        return String.format(Locale.ROOT, pattern, value);
    }
}
