package kafkalab.threads.experiments;

import kafkalab.threads.RecordHandler;
import kafkalab.threads.ConsumerGroup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** Races a consumer per thread against one consumer that hands each record to a pool. */
public final class HandOff implements Experiment<HandOff.Result> {
    private static final int PARTITIONS = 3;
    private static final int WORKERS = 24;

    @Override
    public String name() {
        return "hand-off";
    }

    @Override
    public String question() {
        return "On three partitions, which is faster: three consumers, or one that hands records to 24 workers?";
    }

    @Override
    public Result run(Lab lab) {
        return new Result(race(lab, 150_000, Duration.ZERO), race(lab, 600, Duration.ofMillis(2)));
    }

    private static Race race(Lab lab, int records, Duration work) {
        String topic = lab.topic("orders", PARTITIONS);
        return new Race(perThread(lab, topic, records, work), pooled(lab, topic, new Meter(records), work));
    }

    /** Also fills the topic, once the members have their partitions. They start together when it is full. */
    private static Rate perThread(Lab lab, String topic, int records, Duration work) {
        Map<String, Object> config = settings(lab);
        Meter meter = new Meter(records);
        CountDownLatch filled = new CountDownLatch(1);
        RecordHandler<String, String> handler = record -> {
            if (filled.getCount() > 0) {
                Deadline.await("the topic to be filled", filled);
            }
            meter.handleOne(work);
        };
        try (ConsumerGroup group = ConsumerGroup.start(PARTITIONS, config, List.of(topic), handler)) {
            try {
                lab.groups().awaitSettled(Settings.groupId(config), PARTITIONS, PARTITIONS);
                lab.send(SampleData.dealt(topic, PARTITIONS, records));
            } finally {
                filled.countDown();
            }
            return meter.await();
        }
    }

    /** The simplest pool that loses nothing: it finishes a batch before it commits. It keeps no order. */
    private static Rate pooled(Lab lab, String topic, Meter meter, Duration work) {
        ExecutorService workers = Executors.newFixedThreadPool(WORKERS);
        try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(settings(lab))) {
            consumer.subscribe(List.of(topic));
            for (Deadline deadline = Deadline.waitingFor("the pool"); !meter.isDone(); deadline.check()) {
                List<Future<?>> batch = new ArrayList<>();
                consumer.poll(Duration.ofMillis(100))
                        .forEach(record -> batch.add(workers.submit(() -> meter.handleOne(work))));
                batch.forEach(task -> Deadline.get("a worker", task));
                consumer.commitSync();
            }
            return meter.await();
        } finally {
            workers.shutdownNow();
        }
    }

    private static Map<String, Object> settings(Lab lab) {
        Map<String, Object> config = Settings.newGroup(lab, GroupMode.CLASSIC_EAGER);
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        // Both commit after every batch. At the default of 500 records, this would be a race of commits.
        config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 5_000);
        return config;
    }

    /** Both designs on the same records. */
    public record Race(Rate perThread, Rate pooled) {
        Map<String, Double> bars() {
            Map<String, Double> bars = new LinkedHashMap<>();
            bars.put(PARTITIONS + " consumers", perThread.perSecond());
            bars.put(WORKERS + " workers", pooled.perSecond());
            return bars;
        }

        String winner() {
            double ratio = perThread.perSecond() / pooled.perSecond();
            return String.format(
                    Locale.ROOT,
                    "the %s, by %.1f times",
                    ratio > 1 ? "consumers" : "workers",
                    Math.max(ratio, 1 / ratio));
        }
    }

    /** A race with an empty handler, and one with a handler that waits. */
    public record Result(Race empty, Race waiting) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("The handler does nothing:");
            out.bars(empty.bars(), "records/s");
            out.line("The handler waits 2 ms:");
            out.bars(waiting.bars(), "records/s");
            out.answer("With nothing to do, %s. With 2 ms to wait, %s.", empty.winner(), waiting.winner());
        }
    }
}
