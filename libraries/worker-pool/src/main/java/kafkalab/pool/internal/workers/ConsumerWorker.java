package kafkalab.pool.internal.workers;

import kafkalab.pool.RecordHandler;
import kafkalab.pool.internal.scheduling.Attempt;
import kafkalab.pool.internal.scheduling.KeyScheduler;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Takes a record, processes it and reports, on a thread of its own. It never sees the consumer. */
public final class ConsumerWorker<K, V> implements Runnable {
    private final KeyScheduler<K, V> scheduler;
    private final Decoder<K, V> decoder;
    private final RecordHandler<K, V> handler;
    private final Recovery<K, V> recovery;

    public ConsumerWorker(
            KeyScheduler<K, V> scheduler, Decoder<K, V> decoder, RecordHandler<K, V> handler, Recovery<K, V> recovery) {
        this.scheduler = scheduler;
        this.decoder = decoder;
        this.handler = handler;
        this.recovery = recovery;
    }

    @Override
    public void run() {
        try {
            Attempt<K, V> attempt = scheduler.take();
            while (attempt != null) {
                attempt = succeeds(attempt) ? scheduler.finishAndTake(attempt) : scheduler.take();
            }
        } catch (Throwable unexpected) {
            scheduler.stop(unexpected); // A worker that died quietly would hold its key for ever.
        }
    }

    private boolean succeeds(Attempt<K, V> attempt) {
        ConsumerRecord<K, V> record = attempt.task().record();
        try {
            try {
                if (record == null) {
                    record = decoder.decodeAgain(attempt.task());
                }
                handler.handle(record);
                return true;
            } finally {
                Thread.interrupted(); // An interrupt that one record leaves behind must not fail what comes next.
            }
        } catch (Throwable failure) {
            recovery.recover(attempt, record, failure);
            return false;
        }
    }
}
