package kafkalab.benchmark.speed;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import kafkalab.benchmark.Machine;
import kafkalab.support.LabException;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Writes a workload's records, the same ones every time, and adds up their work. One thread calls it. */
final class WorkloadWriter {
    private final Workload workload;
    private final String topic;
    private final int records;
    private final SplittableRandom random = new SplittableRandom(1);
    private final long overrunNanos;
    private final int[] sentOfKey;
    private final long[] nanosOfKey;

    // The producer's thread writes these two.
    private final AtomicLongArray nanosOfPartition;
    private final AtomicReference<Exception> failure = new AtomicReference<>();

    private int sent;

    WorkloadWriter(Workload workload, String topic, int records) {
        this.workload = workload;
        this.topic = topic;
        this.records = records;
        overrunNanos = workload.work.overrunNanos();
        sentOfKey = new int[workload.keyBound(records)];
        nanosOfKey = new long[sentOfKey.length];
        nanosOfPartition = new AtomicLongArray(workload.partitions);
    }

    String topic() {
        return topic;
    }

    int records() {
        return records;
    }

    int sent() {
        return sent;
    }

    boolean hasNext() {
        return sent < records;
    }

    void sendNext(Producer<String, byte[]> producer) {
        int id = sent++;
        int key = workload.keys.of(id, records, random);
        Stamp stamp = new Stamp(id, key, sentOfKey[key]++, workload.microsOfRecord.applyAsInt(id), System.nanoTime());
        long nanos = stamp.workMicros() * 1_000L + overrunNanos;
        nanosOfKey[key] += nanos;
        var unused = producer.send(
                new ProducerRecord<>(topic, "key-" + key, stamp.toValue(workload.valueBytes)), (written, error) -> {
                    if (error == null) {
                        nanosOfPartition.addAndGet(written.partition(), nanos);
                    } else {
                        failure.compareAndSet(null, error);
                    }
                });
    }

    /** Waits until the broker has all that was sent. */
    void flush(Producer<String, byte[]> producer) {
        producer.flush();
        if (failure.get() != null) {
            throw new LabException("Cannot fill " + topic + ": " + failure.get(), failure.get());
        }
    }

    /** The records a second that no consumer with this many workers, and that keeps the order, can beat. */
    double limit() {
        int atOnce = workload.work == Work.COMPUTE ? Math.min(workload.workers, Machine.cores()) : workload.workers;
        double spreadEvenly = (double) Arrays.stream(nanosOfKey).sum() / atOnce;
        return records * 1e9 / Math.max(spreadEvenly, (double) longestChainNanos());
    }

    private long longestChainNanos() {
        LongStream chains = switch (workload.ordering) {
            case KEY -> Arrays.stream(nanosOfKey);
            case PARTITION -> IntStream.range(0, workload.partitions).mapToLong(nanosOfPartition::get);
            case NONE -> LongStream.empty();
        };
        return chains.max().orElse(0);
    }
}
