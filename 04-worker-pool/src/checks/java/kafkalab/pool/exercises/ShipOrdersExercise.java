package kafkalab.pool.exercises;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicIntegerArray;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.RecordFailedException;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.SampleData;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import kafkalab.support.exercise.Feedback;
import kafkalab.support.history.History;
import kafkalab.support.history.Problem;
import kafkalab.support.history.Recorder;
import kafkalab.support.history.Verdict;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = ShipOrders.class)
public class ShipOrdersExercise {
    private static final int ORDERS = 12;
    private static final int REFUSED_TWICE = 3;
    private static final int ALWAYS_REFUSED = 6;

    private final AtomicIntegerArray calls = new AtomicIntegerArray(ORDERS);
    private final List<CompletableFuture<Void>> shipments = new CopyOnWriteArrayList<>();

    /** The service. */
    public interface Shipping {
        ConsumerThreadHandler<String, String> start(
                Map<String, Object> config, String topic, String deadLetterTopic, Warehouse warehouse);
    }

    /** A client that does not block. */
    public interface Warehouse {
        CompletableFuture<Void> ship(ConsumerRecord<String, String> order);
    }

    @Test
    @Order(1)
    void everyOrderIsShippedOrBecomesADeadLetter(Answer<Shipping> answer, Lab lab) {
        String topic = lab.topic("orders", 1);
        String dead = lab.topic("dead", 1);
        History history = lab.history("orders");
        lab.send(SampleData.keyed(topic, 4, ORDERS), history);
        Map<String, Object> config =
                lab.consumerSettings().group(lab.group("shipping")).toMap();
        Recorder recorder = history.member("A");

        try (var pool = answer.create().start(config, topic, dead, order -> ship(order, recorder))) {
            awaitEveryOrder(pool);
        }
        Deadline.until("the warehouse", () -> shipments.stream().allMatch(CompletableFuture::isDone));

        Feedback.require(
                calls.get(REFUSED_TWICE) > 1,
                "The warehouse refused offset %d. The pool took it for finished and never tried it again: it is lost.",
                REFUSED_TWICE);
        Feedback.require(
                calls.get(ALWAYS_REFUSED) == 3,
                "The warehouse always refuses offset %d. It was tried %d times, not 3.",
                ALWAYS_REFUSED,
                calls.get(ALWAYS_REFUSED));
        long letters = lab.topics().endOffsets(dead, 1).get(new TopicPartition(dead, 0));
        Feedback.require(letters == 1, "One order can never be shipped, but there are %d dead letters.", letters);
        Verdict verdict = history.check();
        Feedback.requireClean(verdict.ignoring(Problem.Kind.UNPROCESSED));
        Feedback.require(
                verdict.finished() == ORDERS - 1,
                "%d orders could be shipped, and %d were.",
                ORDERS - 1,
                verdict.finished());
    }

    private CompletableFuture<Void> ship(ConsumerRecord<String, String> order, Recorder recorder) {
        int call = calls.incrementAndGet((int) order.offset());
        Runnable work = () -> {
            Deadline.pause(Duration.ofMillis(10));
            if (order.offset() == ALWAYS_REFUSED || (order.offset() == REFUSED_TWICE && call <= 2)) {
                throw new IllegalStateException("The warehouse refuses offset " + order.offset());
            }
        };
        var shipment = CompletableFuture.runAsync(() -> recorder.process(order, work), job -> new Thread(job).start());
        shipments.add(shipment);
        return shipment;
    }

    /** Returns early if an order is tried too often: ten attempts would take half a minute. */
    private void awaitEveryOrder(ConsumerThreadHandler<?, ?> pool) {
        FutureTask<Boolean> stopped = new FutureTask<>(() -> {
            pool.await();
            return true;
        });
        new Thread(stopped, "await").start();
        Deadline.until(
                "the pool to finish " + ORDERS + " orders",
                () -> pool.snapshot().finished() >= ORDERS
                        || (calls.get(ALWAYS_REFUSED) > 3 && calls.get(REFUSED_TWICE) > 1)
                        || stopped.isDone());
        if (stopped.isDone()) {
            try {
                Deadline.get("the pool", stopped);
            } catch (RecordFailedException e) {
                throw new AssertionError("The pool did not carry on: " + e.getMessage(), e);
            }
        }
    }
}
