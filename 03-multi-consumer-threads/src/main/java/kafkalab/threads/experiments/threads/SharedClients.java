package kafkalab.threads.experiments.threads;

import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.threads.experiments.SideBySide;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.StringSerializer;

/** Uses one producer from eight threads, and then one consumer from two. */
public record SharedClients(GroupMode mode) implements Experiment<SharedClients.Result> {
    private static final int THREADS = 8;
    private static final int SENDS_EACH = 500;

    @Override
    public String name() {
        return "shared-clients";
    }

    @Override
    public String question() {
        return "Can threads share one producer? Can they share one consumer?";
    }

    @Override
    public Result run(Lab lab) {
        long stored = shareProducer(lab, lab.topic("shared", 1));
        CountDownLatch insidePoll = new CountDownLatch(1);
        CompletableFuture<Void> carryOn = new CompletableFuture<>();
        var settings = lab.consumerSettings().mode(mode).group(lab.group("threads"));
        try (var consumer = new KafkaConsumer<String, String>(settings.toMap())) {
            consumer.subscribe(List.of(lab.topic("empty", 1)), new StayInsidePoll(insidePoll, carryOn));
            CompletableFuture<String> firstThread = CompletableFuture.supplyAsync(
                    () -> outcomeOf(() -> consumer.poll(Deadline.DEFAULT)), poll -> new Thread(poll, "poller").start());
            String secondThread;
            try {
                Deadline.await("the first thread to be inside poll", insidePoll);
                secondThread = outcomeOf(() -> consumer.poll(Duration.ZERO));
            } finally {
                consumer.wakeup(); // The one call that another thread may make.
                carryOn.complete(null);
                firstThread.join(); // The poll has its own deadline.
            }
            return new Result(stored, secondThread, firstThread.join(), outcomeOf(() -> consumer.poll(Duration.ZERO)));
        }
    }

    /** Returns how many different offsets the broker gave the records. */
    private static long shareProducer(Lab lab, String topic) {
        try (var producer = lab.producer(new StringSerializer(), new StringSerializer())) {
            var batches = Collections.nCopies(THREADS, SampleData.roundRobin(topic, 1, SENDS_EACH));
            return SideBySide.map(
                            batches, batch -> batch.stream().map(producer::send).toList())
                    .stream()
                    .flatMap(List::stream)
                    .map(send ->
                            Deadline.get("the broker to take a record", send).offset())
                    .distinct()
                    .count();
        }
    }

    private static String outcomeOf(Runnable call) {
        try {
            call.run();
            return "no error";
        } catch (ConcurrentModificationException | WakeupException e) {
            return e.getClass().getSimpleName() + (e.getMessage() == null ? "" : ": " + e.getMessage());
        }
    }

    /** The consumer notices only calls that overlap. Its listener runs inside poll, so waiting there makes sure. */
    private record StayInsidePoll(CountDownLatch inside, Future<Void> carryOn) implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            inside.countDown();
            Deadline.get("the second thread's call", carryOn);
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}
    }

    /** How many records the shared producer stored, and what came of three polls of the shared consumer. */
    public record Result(long stored, String overlapping, String woken, String afterwards) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.table(new Table("what the threads do", "what happens")
                    .row(THREADS + " send " + SENDS_EACH + " records each", stored + " records stored")
                    .row("B polls while A is in poll", overlapping)
                    .row("B calls wakeup(); A's poll ends", woken)
                    .row("B polls after A has finished", afterwards));
            out.answer(
                    "The shared producer lost %d records. The shared consumer %s calls that overlap.",
                    THREADS * SENDS_EACH - stored, overlapping.startsWith("Concurrent") ? "refuses" : "allowed");
        }
    }
}
