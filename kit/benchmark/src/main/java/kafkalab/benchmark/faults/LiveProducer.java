package kafkalab.benchmark.faults;

import java.time.Duration;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.LabException;
import kafkalab.support.history.History;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/**
 * The live producer, on a thread of its own. It sends quickly up to its quota and slowly beyond it, so every fault
 * meets traffic, and a slow machine does not get many more records than a fast one.
 */
final class LiveProducer implements AutoCloseable {
    private static final Duration TICK = Duration.ofMillis(20);
    private static final int QUICK_PER_TICK = 160;
    private static final int SLOW_PER_TICK = 10;
    private static final int KEYS = 1_000;

    private final String topic;
    private final History history;
    private final Random random;
    private final Set<RecordPosition> bad = ConcurrentHashMap.newKeySet();
    private final AtomicLong written = new AtomicLong();
    private final FutureTask<Long> sending;
    private volatile long quota;
    private volatile boolean sendsBadRecords;
    private volatile boolean closing;
    private volatile @Nullable Exception refusal;

    LiveProducer(Lab lab, Scenario scenario, String topic, History history) {
        sendsBadRecords = scenario.hasBadRecords();
        this.topic = topic;
        this.history = history;
        random = new Random(scenario.seed());
        sending = new FutureTask<>(() -> sendUntilClosed(lab));
        Thread thread = new Thread(sending, "live-producer");
        thread.setDaemon(true);
        thread.start();
    }

    private long sendUntilClosed(Lab lab) {
        long sent = 0;
        try (KafkaProducer<String, String> producer = lab.producer(new StringSerializer(), new StringSerializer())) {
            while (!closing && refusal == null) {
                for (int left = sent < quota ? QUICK_PER_TICK : SLOW_PER_TICK; left > 0; left--, sent++) {
                    sendOne(producer);
                }
                Deadline.pause(TICK);
            }
        }
        return sent;
    }

    private void sendOne(KafkaProducer<String, String> producer) {
        // Squaring makes a few keys busy, so that records of one key are often in the pool together.
        String key = "k" + (int) (KEYS * Math.pow(random.nextDouble(), 2));
        HandlerScript drawn = HandlerScript.draw(random);
        HandlerScript script = drawn.isBad() && !sendsBadRecords ? HandlerScript.QUICK : drawn;
        var unused = producer.send(new ProducerRecord<>(topic, key, script.name()), (where, failure) -> {
            if (failure != null) {
                refusal = failure;
                return;
            }
            history.produced(where, key);
            if (script.isBad()) {
                bad.add(new RecordPosition(where.partition(), where.offset()));
            }
            written.incrementAndGet();
        });
    }

    /** Only the thread that runs the scenario calls it. */
    void raiseQuotaTo(long records) {
        quota = Math.max(quota, records);
    }

    void sendOnlyGoodRecords() {
        sendsBadRecords = false;
    }

    boolean hasMetQuota() {
        if (sending.isDone()) {
            close();
        }
        return written.get() >= quota;
    }

    long written() {
        return written.get();
    }

    /** The records that belong in the dead-letter topic. */
    Set<RecordPosition> bad() {
        return Set.copyOf(bad);
    }

    /** Returns once every record is written. One that may or may not be would make the history unfit to judge. */
    @Override
    public void close() {
        closing = true;
        long sent = Deadline.get("the producer to finish", sending);
        if (sent != written.get()) {
            throw new LabException("The brokers took " + written + " of " + sent + " records: " + refusal, refusal);
        }
    }
}
