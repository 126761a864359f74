package kafkalab.oldvsnew.solutions;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kafkalab.oldvsnew.exercises.PortSimpleConsumerExercise.Replay;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

public final class PortSimpleConsumerAnswers {
    private static final Duration POLL = Duration.ofMillis(100);

    private PortSimpleConsumerAnswers() {}

    /** Looks up the log's start instead of relying on a reset, and counts records, as this log has no gaps. */
    @AlsoRight
    public static class ClampsAndCounts extends Assigned {
        @Override
        void read(KafkaConsumer<String, String> consumer, TopicPartition partition, List<String> values) {
            long oldest = consumer.beginningOffsets(List.of(partition)).get(partition);
            long first = Math.max(oldest, consumer.position(partition));
            long count = Math.max(0, end(consumer, partition) - first);
            consumer.seek(partition, first);
            while (values.size() < count) {
                consumer.poll(POLL).forEach(record -> values.add(record.value()));
            }
            values.subList((int) count, values.size()).clear();
        }
    }

    @Wrong("From offset 0 of 1200 records")
    public static class TakesOneBatch extends Assigned {
        @Override
        void read(KafkaConsumer<String, String> consumer, TopicPartition partition, List<String> values) {
            while (values.isEmpty() && consumer.position(partition) < end(consumer, partition)) {
                consumer.poll(POLL).forEach(record -> values.add(record.value()));
            }
        }
    }

    @Wrong("with offsets 0-3 deleted")
    public static class KeepsTheDefaultReset extends Assigned {
        @Override
        void read(KafkaConsumer<String, String> consumer, TopicPartition partition, List<String> values) {
            while (consumer.position(partition) < end(consumer, partition)) {
                consumer.poll(POLL).forEach(record -> values.add(record.value()));
            }
        }
    }

    @Wrong("4 more sent during the replay")
    public static class ChasesTheEnd extends KeepsTheDefaultReset {
        @Override
        public List<String> replay(Map<String, Object> config, TopicPartition partition, long from) {
            config.put("auto.offset.reset", "earliest");
            return super.replay(config, partition, from);
        }
    }

    @Wrong("stopped after an empty poll")
    public static class StopsAtAnEmptyPoll extends ChasesTheEnd {
        @Override
        void read(KafkaConsumer<String, String> consumer, TopicPartition partition, List<String> values) {
            long end = end(consumer, partition);
            boolean more = true;
            while (more && consumer.position(partition) < end) {
                var batch = consumer.poll(Duration.ofSeconds(5)).records(partition);
                batch.stream().filter(record -> record.offset() < end).forEach(record -> values.add(record.value()));
                more = !batch.isEmpty();
            }
        }
    }

    private abstract static class Assigned implements Replay {
        abstract void read(KafkaConsumer<String, String> consumer, TopicPartition partition, List<String> values);

        @Override
        public List<String> replay(Map<String, Object> config, TopicPartition partition, long from) {
            try (var consumer = new KafkaConsumer<String, String>(config)) {
                consumer.assign(List.of(partition));
                consumer.seek(partition, from);
                List<String> values = new ArrayList<>();
                read(consumer, partition, values);
                return values;
            }
        }

        static long end(KafkaConsumer<String, String> consumer, TopicPartition partition) {
            return consumer.endOffsets(List.of(partition)).get(partition);
        }
    }
}
