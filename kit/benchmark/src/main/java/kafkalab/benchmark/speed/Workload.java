package kafkalab.benchmark.speed;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import kafkalab.pool.Ordering;

/** What is in the topic and how it is handled. The fields start as the usual shape; {@link #with} changes them. */
final class Workload {
    private static final int USUAL_KEYS = 10_000;

    /** Chooses the key of record {@code id}. Keys are numbered from 0. */
    interface Keys {
        int of(int id, int records, SplittableRandom random);
    }

    final String name;
    final int records;
    final Work work;
    IntUnaryOperator microsOfRecord;
    Keys keys = (id, records, random) -> random.nextInt(USUAL_KEYS);

    /** Whether a key may be as high as its record's id. */
    boolean idsAsKeys;

    int partitions = 6;
    int valueBytes = 100;
    int workers = 64;
    Ordering ordering = Ordering.KEY;
    boolean kip848;
    boolean virtualThreads;

    /** Whether to collect garbage half way, to see what is live. That costs time, so most workloads do not. */
    boolean weighsHeap;

    Workload(String name, int records, Work work, int micros) {
        this.name = name;
        this.records = records;
        this.work = work;
        this.microsOfRecord = id -> micros;
    }

    Workload with(Consumer<Workload> change) {
        change.accept(this);
        return this;
    }

    /** A number above every key of a topic with this many records. */
    int keyBound(int written) {
        return idsAsKeys ? Math.max(written, USUAL_KEYS) : USUAL_KEYS;
    }

    /** The key of rank n is drawn in proportion to 1 / n ^ exponent. */
    static Keys zipf(double exponent) {
        double[] upTo = IntStream.rangeClosed(1, USUAL_KEYS)
                .mapToDouble(rank -> Math.pow(rank, -exponent))
                .toArray();
        Arrays.parallelPrefix(upTo, Double::sum);
        return (id, records, random) -> {
            int found = Arrays.binarySearch(upTo, random.nextDouble(upTo[USUAL_KEYS - 1]));
            return found >= 0 ? found : -found - 1;
        };
    }
}
