package kafkalab.subscribe.exercises;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Writes orders to a database ten at a time. The check runs the poll loop: it calls {@link #add} for each record, and
 * passes this object to {@code subscribe} as the rebalance listener.
 *
 * <p>Orders go missing whenever an instance starts or stops. Mend it, and keep the batches of ten. A handover must
 * neither lose an order nor write one twice. An instance that finds it has been evicted must write and commit nothing
 * more for the partitions that it had.
 */
public class CommitOnRevoke implements CommitOnRevokeExercise.BatchWriter {
    private final List<ConsumerRecord<String, String>> pending = new ArrayList<>();
    private Consumer<String, String> consumer;
    private CommitOnRevokeExercise.Database database;

    @Override
    public void open(Consumer<String, String> consumer, CommitOnRevokeExercise.Database database) {
        this.consumer = consumer;
        this.database = database;
    }

    @Override
    public void add(ConsumerRecord<String, String> record) {
        pending.add(record);
        if (pending.size() == 10) {
            writeAndCommit();
        }
    }

    private void writeAndCommit() {
        database.write(List.copyOf(pending));
        Map<TopicPartition, OffsetAndMetadata> next = new HashMap<>();
        for (ConsumerRecord<String, String> record : pending) {
            next.put(
                    new TopicPartition(record.topic(), record.partition()), new OffsetAndMetadata(record.offset() + 1));
        }
        consumer.commitSync(next);
        pending.clear();
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        consumer.commitSync();
    }
}
