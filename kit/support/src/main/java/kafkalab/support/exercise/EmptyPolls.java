package kafkalab.support.exercise;

import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecords;

/**
 * Makes a check's consumer as unlucky as one with a slow broker: several empty polls come before every batch. The lab's
 * broker answers at once, so an answer that takes an empty poll for the end would pass without this. For one thread.
 */
public final class EmptyPolls {
    private static final int IN_A_ROW = 5;

    private int sinceLastBatch;

    /** Returns an empty batch if one is due, and otherwise what the real poll returns. */
    public <K, V> ConsumerRecords<K, V> before(Supplier<ConsumerRecords<K, V>> poll) {
        ConsumerRecords<K, V> batch = sinceLastBatch < IN_A_ROW ? ConsumerRecords.empty() : poll.get();
        sinceLastBatch = batch.isEmpty() ? sinceLastBatch + 1 : 0;
        return batch;
    }

    /** Fails if the answer gave up on an empty poll while it still had records to read. */
    public void requireNoEarlyStop(int read, int wanted) {
        Feedback.require(
                read >= wanted || sinceLastBatch == 0,
                "You stopped after an empty poll, with %d of %d records.%nAn empty poll says only that nothing has arrived yet.",
                read,
                wanted);
    }
}
