package kafkalab.trial.faults;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads a dead-letter topic itself, so that nobody's word need be taken for what it holds. For one thread. */
public final class DeadLetterReader implements AutoCloseable {
    private final List<TopicPartition> partitions;
    private final KafkaConsumer<byte[], byte[]> consumer;

    public DeadLetterReader(Lab lab, List<TopicPartition> partitions) {
        this.partitions = partitions;
        Map<String, Object> config = lab.connection();
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 20);
        config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        consumer.assign(partitions);
        partitions.forEach(partition -> consumer.seek(partition, 0));
    }

    /** All that has been written since the last call. */
    public List<ConsumerRecord<byte[], byte[]>> newLetters() {
        List<ConsumerRecord<byte[], byte[]>> letters = new ArrayList<>();
        Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
        Deadline deadline = Deadline.waitingFor("the dead letters to be read");
        while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
            deadline.check();
            consumer.poll(Duration.ofMillis(50)).forEach(letters::add);
        }
        return letters;
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
