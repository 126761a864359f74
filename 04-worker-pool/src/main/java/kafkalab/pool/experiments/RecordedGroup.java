package kafkalab.pool.experiments;

import static kafkalab.support.history.Event.Kind.COMMITTED;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.PoolBuilder;
import kafkalab.pool.RecordHandler;
import kafkalab.pool.experiments.steps.Setup;
import kafkalab.support.ConsumerSettings;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.SampleData;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A new topic, a new group, and a history of what the group's members do. */
public record RecordedGroup(Lab lab, GroupMode mode, String topic, String id, History history) {
    /** The pool's default is 1 s, and auto-commit's is 5 s. */
    private static final Duration COMMIT_INTERVAL = Duration.ofMillis(50);

    public static RecordedGroup of(Lab lab, GroupMode mode, String name, int partitions) {
        return new RecordedGroup(
                lab, mode, lab.topic(name, partitions), lab.group(name), lab.history(name + ", " + mode));
    }

    /** Sends records whose keys repeat after {@code keys} of them. */
    public void send(int keys, int records) {
        lab.send(SampleData.keyed(topic, keys, records), history);
    }

    private ConsumerSettings settings(String member) {
        Map<String, Object> recording = history.member(member).commitRecording();
        return lab.consumerSettings().mode(mode).group(id).with(recording);
    }

    public PoolBuilder<String, String> pool(String member) {
        return pool(member, new StringDeserializer());
    }

    public PoolBuilder<String, String> pool(String member, Deserializer<String> values) {
        return ConsumerThreadHandler.builder(settings(member).toMap(), new StringDeserializer(), values)
                .topics(topic)
                .threadFactory(shortNames())
                .commitInterval(COMMIT_INTERVAL)
                .rebalanceListener(history.member(member));
    }

    /** A member, for any of the steps. */
    public Setup setup(String member, int workers, Map<String, ?> more, Consumer<ConsumerRecord<String, String>> work) {
        Map<String, Object> config = settings(member).with(more).toMap();
        return new Setup(
                config, topic, workers, shortNames(), COMMIT_INTERVAL, history.member(member), recorded(member, work));
    }

    /** The pictures label each lane with its thread's name. */
    private static ThreadFactory shortNames() {
        AtomicInteger count = new AtomicInteger();
        return worker -> new Thread(worker, "worker-" + count.incrementAndGet());
    }

    public RecordHandler<String, String> recorded(String member, Consumer<ConsumerRecord<String, String>> work) {
        return record -> history.member(member).process(record, () -> work.accept(record));
    }

    public TopicPartition firstPartition() {
        return new TopicPartition(topic, 0);
    }

    /** The first partition's commit as the broker has it, with its metadata. No commit reads as offset 0. */
    public OffsetAndMetadata commit() {
        return lab.groups().commit(id, firstPartition());
    }

    /** The offsets of one member's events of a kind, in order of time. */
    public List<Long> offsets(String member, Event.Kind kind) {
        return history.events(kind).stream()
                .filter(event -> event.member().equals(member))
                .map(Event::offset)
                .toList();
    }

    public void awaitFinished(int records) {
        Deadline.until(records + " records to finish", () -> history.finishedRecords() >= records);
    }

    /** Waits until the member has heard that the broker took this commit. */
    public void awaitCommit(String member, long offset) {
        Deadline.until("a commit of " + offset, () -> offsets(member, COMMITTED).contains(offset));
    }

    public void awaitAllCommitted() {
        lab.groups().awaitAllCommitted(id, topic);
    }
}
