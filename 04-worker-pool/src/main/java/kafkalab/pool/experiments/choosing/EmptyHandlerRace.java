package kafkalab.pool.experiments.choosing;

import static kafkalab.pool.experiments.choosing.ThreadsOrPool.PARTITIONS;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import kafkalab.support.Deadline;
import kafkalab.support.Meter;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.ChildTask;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Races in a child JVM, once with the settings of each round. The first rounds warm that JVM up. */
record EmptyHandlerRace(List<Map<String, Object>> rounds, String topic, int records) implements ChildTask {
    static final String PROGRESS = "race: at ";
    static final String RESULT = "race: records a second ";

    @Override
    public void run(BlockingQueue<String> fromParent) throws Exception {
        double threads = 0;
        double pool = 0;
        // A partition each is where a group settles. Assigning them keeps rebalances out of the timing.
        ObjIntConsumer<KafkaConsumer<?, ?>> assign = (one, n) -> one.assign(List.of(new TopicPartition(topic, n)));
        for (Map<String, Object> config : rounds) {
            threads = Math.max(threads, time(work -> Contenders.consumers(config, PARTITIONS, assign, work)));
            pool = Math.max(pool, time(work -> Contenders.pool(config, topic, work)));
        }
        System.out.println(RESULT + threads);
        System.out.println(RESULT + pool);
    }

    /** The deadline of this wait is the parent's, in {@link #nextResult}. */
    private double time(Function<Runnable, AutoCloseable> contender) throws Exception {
        Meter meter = new Meter(records);
        try (AutoCloseable running = contender.apply(meter::count)) {
            for (int told = 0; told < records; Deadline.pause(Duration.ofMillis(20))) {
                if (meter.finished() > told) {
                    told = meter.finished();
                    System.out.println(PROGRESS + told);
                }
            }
            return meter.await().perSecond();
        }
    }

    /** Waits however long the race takes, and gives up only if it makes no progress for this long. */
    static double nextResult(ChildJvm child, Duration patience) {
        String line;
        do {
            line = "race: " + child.awaitLine("race: ", patience);
        } while (!line.startsWith(RESULT));
        return Double.parseDouble(line.substring(RESULT.length()));
    }
}
