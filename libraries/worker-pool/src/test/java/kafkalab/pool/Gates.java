package kafkalab.pool;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A handler that holds each record until the test lets its offset go, so that the test decides the order. */
final class Gates implements RecordHandler<String, String> {
    final List<Long> started = new CopyOnWriteArrayList<>();
    private final Map<Long, CompletableFuture<Void>> gates = new ConcurrentHashMap<>();

    @Override
    public void handle(ConsumerRecord<String, String> record) throws Exception {
        CompletableFuture<Void> gate = gate(record.offset());
        started.add(record.offset());
        try {
            gate.get(60, TimeUnit.SECONDS);
        } catch (ExecutionException failed) {
            throw (Exception) failed.getCause();
        }
    }

    void open(long... offsets) {
        for (long offset : offsets) {
            gate(offset).complete(null);
        }
    }

    /** Ends the run that is waiting at this offset, and leaves the gate shut for the next. */
    CompletableFuture<Void> once(long offset) {
        return gates.remove(offset);
    }

    private CompletableFuture<Void> gate(long offset) {
        return gates.computeIfAbsent(offset, unused -> new CompletableFuture<>());
    }
}
