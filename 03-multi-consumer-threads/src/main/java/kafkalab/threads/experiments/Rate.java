package kafkalab.threads.experiments;

/** How long some records took, and how many threads handled at least one. */
public record Rate(int records, long nanos, int busyThreads) {
    public double perSecond() {
        return records * 1e9 / Math.max(1, nanos);
    }
}
