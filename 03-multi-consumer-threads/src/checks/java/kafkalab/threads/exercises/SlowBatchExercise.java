package kafkalab.threads.exercises;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.SampleData;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.EmptyPolls;
import kafkalab.support.exercise.Exercise;
import kafkalab.support.exercise.Feedback;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = SlowBatch.class)
public class SlowBatchExercise {
    /** The slow work. */
    public interface Handler {
        void handle(ConsumerRecord<String, String> record);
    }

    /** A poll loop. */
    public interface Loop {
        void run(Consumer<String, String> consumer, Handler handler, BooleanSupplier stopping) throws Exception;
    }

    private static final int RECORDS = 6;

    @Test
    @Order(1)
    void pollsGoOnDuringTheWork(Answer<Loop> answer, Lab lab) throws Exception {
        History history = lab.history("The first record is slow");
        Recorder member = history.member("A");
        String topic = lab.topic("videos", 1);
        lab.send(SampleData.keyed(topic, 1, RECORDS), history);
        Map<String, Object> config = GroupFixtures.config(lab, lab.group("encoders"), member.commitRecording());
        config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 2);
        Deadline deadline = Deadline.waitingFor("offset " + RECORDS + " to be committed");

        try (Counting consumer = new Counting(config)) {
            consumer.subscribe(List.of(topic), member);
            answer.create().run(consumer, record -> member.process(record, () -> encode(record, consumer)), () -> {
                deadline.check();
                return history.events(Event.Kind.COMMITTED).stream().anyMatch(commit -> commit.offset() == RECORDS);
            });
        }
        Feedback.requireClean(history.check());
    }

    @Test
    @Order(2)
    void failedWorkIsNotCommitted(Answer<Loop> answer, Lab lab) throws Exception {
        String topic = lab.topic("videos", 1);
        String group = lab.group("encoders");
        lab.send(SampleData.roundRobin(topic, 1, 1));
        AtomicBoolean failed = new AtomicBoolean();
        Handler broken = record -> {
            failed.set(true);
            throw new IllegalStateException("The encoder is broken");
        };
        Deadline deadline = Deadline.waitingFor("offset 0 to be handled");

        try (var consumer = new KafkaConsumer<String, String>(GroupFixtures.config(lab, group, Map.of()))) {
            consumer.subscribe(List.of(topic));
            answer.create().run(consumer, broken, () -> {
                deadline.check();
                return failed.get();
            });
        } catch (Exception e) {
            if (!failed.get()) { // Once the handler has thrown, run is allowed to.
                throw e;
            }
        }
        Feedback.require(
                lab.groups().committed(group).values().stream().allMatch(offset -> offset == 0),
                "The handler threw at offset 0, and you committed past it. Work that has ended may have failed.");
    }

    /** No clock is needed: the first record lasts for as long as three more polls take. */
    private static void encode(ConsumerRecord<String, String> record, Counting consumer) {
        Feedback.require(
                !Thread.currentThread().equals(consumer.poller),
                "Offset %d was handled on the poll thread, which cannot poll meanwhile. The member would be evicted.",
                record.offset());
        if (record.offset() == 0) {
            int before = consumer.polls.get();
            Deadline.until(
                    "the loop to poll while a record is being handled", () -> consumer.polls.get() >= before + 3);
        }
    }

    private static final class Counting extends KafkaConsumer<String, String> {
        private final AtomicInteger polls = new AtomicInteger();
        private final EmptyPolls emptyPolls = new EmptyPolls();
        private volatile Thread poller;

        Counting(Map<String, Object> config) {
            super(config);
        }

        @Override
        public ConsumerRecords<String, String> poll(Duration timeout) {
            poller = Thread.currentThread();
            ConsumerRecords<String, String> batch = emptyPolls.before(() -> super.poll(timeout));
            polls.incrementAndGet();
            return batch;
        }
    }
}
