package kafkalab.oldvsnew.exercises;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import kafkalab.support.exercise.EmptyPolls;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Gives empty polls to a consumer that the answer creates itself: it holds one partition's records back, and hands them
 * over with a later poll. The last record is never held, since no poll need follow it.
 */
public final class LateRecords implements ConsumerInterceptor<String, String> {
    static final int RECORDS = 1200;

    private final EmptyPolls emptyPolls = new EmptyPolls();
    /** By offset, since an answer that seeks may fetch a record twice. */
    private final NavigableMap<Long, ConsumerRecord<String, String>> held = new TreeMap<>();

    @Override
    public ConsumerRecords<String, String> onConsume(ConsumerRecords<String, String> fetched) {
        fetched.forEach(record -> held.put(record.offset(), record));
        return held.containsKey(RECORDS - 1L) ? release(fetched) : emptyPolls.before(() -> release(fetched));
    }

    private ConsumerRecords<String, String> release(ConsumerRecords<String, String> fetched) {
        TopicPartition partition = fetched.partitions().iterator().next();
        var late = new ConsumerRecords<>(Map.of(partition, List.copyOf(held.values())), fetched.nextOffsets());
        held.clear();
        return late;
    }

    @Override
    public void configure(Map<String, ?> config) {}

    @Override
    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

    @Override
    public void close() {}
}
