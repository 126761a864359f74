package kafkalab.threads.exercises;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.SampleData;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import kafkalab.support.exercise.Feedback;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = SharedConsumer.class)
public class SharedConsumerExercise {
    /** The service's work. */
    public interface Handler {
        void handle(ConsumerRecord<String, String> record);
    }

    /** A consumer loop with a health page. */
    public interface Service {
        void turn(Consumer<String, String> consumer, Handler handler);

        long lag();
    }

    private static final int RECORDS = 12;

    @Test
    @Order(1)
    void theLagIsRightAfterEachTurn(Answer<Service> answer, Lab lab) {
        Service service = answer.create();
        AtomicInteger handled = new AtomicInteger();
        try (Consumer<String, String> consumer = consumer(lab, () -> {})) {
            Deadline.until("every record to be handled", () -> {
                service.turn(consumer, record -> handled.incrementAndGet());
                long lag = GroupFixtures.onAnotherThread("lag() to answer", service::lag);
                Feedback.require(
                        handled.get() == 0 || lag == RECORDS - handled.get(),
                        "%d of %d records on two partitions were handled, and lag() said %d, not %d.",
                        handled.get(),
                        RECORDS,
                        lag,
                        RECORDS - handled.get());
                return handled.get() == RECORDS;
            });
        }
    }

    @Test
    @Order(2)
    void thePageAnswersDuringAPoll(Answer<Service> answer, Lab lab) {
        Service service = answer.create();
        AtomicReference<String> outcome = new AtomicReference<>();
        try (Consumer<String, String> consumer =
                consumer(lab, () -> outcome.updateAndGet(first -> first == null ? ask(service) : first))) {
            Deadline.until("a poll to return records", () -> {
                service.turn(consumer, record -> {});
                return outcome.get() != null;
            });
        }
        Feedback.require(outcome.get().isEmpty(), "While the poll thread was inside poll, lag() %s.", outcome.get());
    }

    /** What went wrong with a call from another thread, or nothing. */
    private static String ask(Service service) {
        CompletableFuture<Long> lag = new CompletableFuture<>();
        AtomicReference<Thread> web = new AtomicReference<>();
        lag.completeAsync(service::lag, task -> web.set(new Thread(task, "web")));
        web.get().start();
        Deadline.until("lag() to answer", () -> lag.isDone() || waitsForThisThread(web.get()));
        if (!lag.isDone()) {
            return "waited for it. A poll can take seconds";
        }
        return lag.handle((value, failure) -> failure == null ? "" : "threw " + failure.getCause())
                .join();
    }

    @SuppressWarnings("deprecation") // Its successor, threadId, came with Java 19.
    private static boolean waitsForThisThread(Thread other) {
        var state = ManagementFactory.getThreadMXBean().getThreadInfo(other.getId());
        return state != null && state.getLockOwnerId() == Thread.currentThread().getId();
    }

    /** A deserializer runs inside poll, so it can hold that call open. */
    private static Consumer<String, String> consumer(Lab lab, Runnable insidePoll) {
        String topic = lab.topic("orders", 2);
        lab.send(SampleData.roundRobin(topic, 2, RECORDS));
        Deserializer<String> values = (source, bytes) -> {
            insidePoll.run();
            return "order";
        };
        Consumer<String, String> consumer = new KafkaConsumer<>(
                GroupFixtures.config(lab, lab.group("service"), Map.of(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 5)),
                new StringDeserializer(),
                values);
        consumer.subscribe(List.of(topic));
        return consumer;
    }
}
