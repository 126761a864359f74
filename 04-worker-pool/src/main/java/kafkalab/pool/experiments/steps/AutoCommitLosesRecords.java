package kafkalab.pool.experiments.steps;

import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Step 1, broken. Auto-commit commits what {@code poll} has returned, and knows nothing of the executor. Any worker
 * takes any record, so a key's records overtake each other, and the executor's queue has no bound.
 */
final class AutoCommitLosesRecords extends ExecutorLoop {
    AutoCommitLosesRecords(Setup setup) {
        super(setup, /* autoCommit= */ true);
    }

    @Override
    void turn() {
        for (ConsumerRecord<String, String> record : consumer.poll(POLL)) {
            var unused = workers.submit(() -> {
                handler.handle(record);
                return null;
            });
        }
    }
}
