package kafkalab.pool.experiments;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.Topics;
import kafkalab.support.console.Narrator;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Lesson 03's consumer per thread against the pool, on three partitions, with work that waits and with none. */
public record ThreadsOrPool() implements Experiment<ThreadsOrPool.Result> {
    static final int PARTITIONS = 3;
    static final int WORKERS = 32;

    @Override
    public String name() {
        return "threads-or-pool";
    }

    @Override
    public String question() {
        return "Is the pool always faster than one consumer per thread?";
    }

    @Override
    public Result run(Lab lab) {
        return new Result(race(lab, 480, () -> Deadline.pause(Duration.ofMillis(5))), race(lab, 120_000, () -> {}));
    }

    private static Race race(Lab lab, int records, Runnable work) {
        String topic = lab.topic("race", PARTITIONS);
        lab.send(SampleData.keyed(topic, 1000, records));
        return new Race(threads(lab, topic, new Meter(records), work), pool(lab, topic, new Meter(records), work));
    }

    private static Speed pool(Lab lab, String topic, Meter meter, Runnable work) {
        Map<String, Object> config = lab.connection();
        config.put(ConsumerConfig.GROUP_ID_CONFIG, lab.group("race"));
        try (var pool = ConsumerThreadHandler.builder(config, new StringDeserializer(), new StringDeserializer())
                .topics(topic)
                .workers(WORKERS)
                .start(record -> meter.measure(work))) {
            return meter.await();
        }
    }

    private static Speed threads(Lab lab, String topic, Meter meter, Runnable work) {
        List<CompletableFuture<Void>> threads = Topics.partitions(topic, PARTITIONS).stream()
                .map(partition -> CompletableFuture.runAsync(
                        () -> consume(lab, partition, meter, work), loop -> new Thread(loop).start()))
                .toList();
        threads.forEach(thread -> Deadline.get("a consumer thread to end", thread));
        return meter.await();
    }

    /** A partition each is where a group of three settles. Assigning them keeps rebalances out of the timing. */
    private static void consume(Lab lab, TopicPartition partition, Meter meter, Runnable work) {
        Map<String, Object> config = lab.connection();
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 100);
        try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(List.of(partition));
            consumer.seek(partition, 0);
            for (Deadline deadline = Deadline.waitingFor("every record"); !meter.isDone(); deadline.check()) {
                consumer.poll(Duration.ofMillis(20)).forEach(record -> meter.measure(work));
            }
        }
    }

    /** Both ways on the same records. */
    public record Race(Speed threads, Speed pool) {
        void draw(Narrator out, String title) {
            Map<String, Double> rates = new LinkedHashMap<>();
            rates.put(PARTITIONS + " consumers", threads.perSecond());
            rates.put(WORKERS + " workers", pool.perSecond());
            out.line("%s", title);
            out.bars(rates, "records/s");
        }

        double poolOverThreads() {
            return pool.perSecond() / threads.perSecond();
        }
    }

    /** A race with a handler that waits, and one with a handler that does nothing. */
    public record Result(Race waiting, Race empty) implements Observation {
        @Override
        public void narrate(Narrator out) {
            waiting.draw(out, "A handler that waits 5 ms:");
            empty.draw(out, "A handler that does nothing:");
            out.answer(
                    "The pool ran at %.1f times the speed of the threads when the handler waited, and %.1f times when it did nothing.",
                    waiting.poolOverThreads(), empty.poolOverThreads());
        }
    }
}
