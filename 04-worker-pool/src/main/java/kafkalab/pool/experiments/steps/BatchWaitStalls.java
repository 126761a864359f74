package kafkalab.pool.experiments.steps;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;

/**
 * Step 3, safe but slow. It commits a batch once all of it is done, so it loses nothing. Until then it cannot poll:
 * one slow record idles every other worker, and a long one gets the member evicted.
 */
final class BatchWaitStalls extends ExecutorLoop {
    private static final int MAX_ATTEMPTS = 10;

    BatchWaitStalls(Setup setup) {
        super(setup, /* autoCommit= */ false);
    }

    @Override
    void turn() throws InterruptedException, ExecutionException {
        ConsumerRecords<String, String> batch = consumer.poll(POLL);
        for (Future<Void> key : workers.invokeAll(oneJobPerKey(batch))) {
            key.get(); // A record that fails for good ends the loop before the commit.
        }
        commit(batch.nextOffsets());
    }

    private List<Callable<Void>> oneJobPerKey(ConsumerRecords<String, String> batch) {
        Map<String, List<ConsumerRecord<String, String>>> byKey = new LinkedHashMap<>();
        batch.forEach(record ->
                byKey.computeIfAbsent(record.key(), key -> new ArrayList<>()).add(record));
        return byKey.values().stream().map(this::inOrder).toList();
    }

    private Callable<Void> inOrder(List<ConsumerRecord<String, String>> records) {
        return () -> {
            for (ConsumerRecord<String, String> record : records) {
                handle(record, 1);
            }
            return null;
        };
    }

    private void handle(ConsumerRecord<String, String> record, int attempt) throws Exception {
        try {
            handler.handle(record);
        } catch (Exception failure) {
            if (attempt == MAX_ATTEMPTS || Thread.currentThread().isInterrupted()) {
                throw failure;
            }
            handle(record, attempt + 1);
        }
    }
}
