package kafkalab.subscribe.solutions;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kafkalab.subscribe.exercises.ReplaySinceExercise;
import kafkalab.support.Topics;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.TopicPartition;

final class ReplaySinceAnswers {
    private ReplaySinceAnswers() {}

    @AlsoRight
    public static class OnePartitionAtATime implements ReplaySinceExercise.Replay {
        @Override
        public List<String> read(Consumer<String, String> consumer, String topic, Instant since) {
            List<String> values = new ArrayList<>();
            for (TopicPartition partition :
                    Topics.partitions(topic, consumer.partitionsFor(topic).size())) {
                consumer.assign(List.of(partition));
                long end = consumer.endOffsets(List.of(partition)).get(partition);
                consumer.seek(
                        partition,
                        start(
                                consumer.offsetsForTimes(Map.of(partition, since.toEpochMilli()))
                                        .get(partition),
                                end));
                while (consumer.position(partition) < end) {
                    ConsumerRecords<String, String> batch = consumer.poll(Duration.ofSeconds(1));
                    if (isTheEnd(batch, values)) {
                        break;
                    }
                    batch.records(partition).stream()
                            .filter(record -> wanted(record, since))
                            .forEach(record -> values.add(record.value()));
                }
            }
            return values;
        }

        boolean isTheEnd(ConsumerRecords<String, String> batch, List<String> soFar) {
            return false;
        }

        long start(OffsetAndTimestamp found, long end) {
            return found == null ? end : found.offset();
        }

        boolean wanted(ConsumerRecord<String, String> record, Instant since) {
            return record.timestamp() >= since.toEpochMilli();
        }
    }

    @Wrong("stopped after an empty poll")
    public static class StopsAtAnEmptyPollOnceRecordsHaveCome extends OnePartitionAtATime {
        @Override
        boolean isTheEnd(ConsumerRecords<String, String> batch, List<String> soFar) {
            return batch.isEmpty() && !soFar.isEmpty();
        }
    }

    @Wrong("from its beginning")
    public static class RewindsAQuietPartition extends OnePartitionAtATime {
        @Override
        long start(OffsetAndTimestamp found, long end) {
            return found == null ? 0 : found.offset();
        }
    }

    @Wrong("You returned [second -2,")
    public static class TrustsTheSeek extends OnePartitionAtATime {
        @Override
        boolean wanted(ConsumerRecord<String, String> record, Instant since) {
            return true;
        }
    }
}
