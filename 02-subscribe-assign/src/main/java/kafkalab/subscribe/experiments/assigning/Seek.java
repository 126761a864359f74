package kafkalab.subscribe.experiments.assigning;

import static kafkalab.support.Polling.TIMEOUT;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.history.Ranges;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;

/** Moves a consumer's position by offset and by time, over ten records that are a minute apart. */
public record Seek(GroupMode mode) implements Experiment<Seek.Result> {
    @Override
    public String name() {
        return "seek";
    }

    @Override
    public String question() {
        return "Ten records were sent a minute apart. Can you read them again, from any point?";
    }

    @Override
    public Result run(Lab lab) {
        Instant start = Instant.now().minus(Duration.ofMinutes(10));
        TopicPartition partition = oneRecordAMinute(lab, start);

        Map<String, Object> config = lab.consumerSettings().mode(mode).toMap();
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            consumer.assign(List.of(partition));
            consumer.seek(partition, 7);
            List<Long> byOffset = Polling.offsets(Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT)));

            consumer.seekToBeginning(List.of(partition));
            List<Long> fromBeginning = Polling.offsets(Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT)));

            seekToTime(consumer, partition, start.plusSeconds(210));
            List<Long> byTime = Polling.offsets(Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT)));

            seekToTime(consumer, partition, start.plus(Duration.ofHours(1)));
            return new Result(
                    byOffset,
                    fromBeginning,
                    byTime,
                    Polling.offsets(Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT))));
        }
    }

    private static void seekToTime(KafkaConsumer<?, ?> consumer, TopicPartition partition, Instant time) {
        // The end comes first. Looked up later, it could be past a record that has arrived since the search.
        long end = consumer.endOffsets(List.of(partition)).getOrDefault(partition, 0L);
        OffsetAndTimestamp found =
                consumer.offsetsForTimes(Map.of(partition, time.toEpochMilli())).get(partition);
        consumer.seek(partition, found == null ? end : found.offset()); // Null means that no record is that new.
    }

    private static TopicPartition oneRecordAMinute(Lab lab, Instant start) {
        // A cluster may be set to stamp records itself, which would put all ten in the same second.
        Map<String, String> settings = Map.of(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, "CreateTime");
        String topic = lab.topics().create(lab.topics().name("readings"), 1, settings);
        lab.send(IntStream.range(0, 10)
                .mapToObj(minute -> new ProducerRecord<>(
                        topic, 0, start.plusSeconds(60L * minute).toEpochMilli(), "meter", "minute-" + minute))
                .toList());
        return new TopicPartition(topic, 0);
    }

    /** The offsets read after each seek. */
    public record Result(List<Long> byOffset, List<Long> fromBeginning, List<Long> byTime, List<Long> fromTheFuture)
            implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.table(new Table("seek to", "offsets read")
                    .row("offset 7", Ranges.of(byOffset))
                    .row("the beginning", Ranges.of(fromBeginning))
                    .row("minute 3.5", Ranges.of(byTime))
                    .row("minute 60", Ranges.of(fromTheFuture)));
            out.answer(
                    "Reading uses nothing up: one consumer got %d deliveries out of %d records.",
                    byOffset.size() + fromBeginning.size() + byTime.size() + fromTheFuture.size(),
                    fromBeginning.size());
        }
    }
}
