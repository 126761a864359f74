package kafkalab.oldvsnew.exactlyonce.sql;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks through an admin client. A consumer does not tell topic ids, its other look-ups can fail when it is evicted, and
 * not all of them end on {@code wakeup}. Only the poll thread uses this.
 */
final class AdminBrokers implements Brokers {
    private static final Logger logger = LoggerFactory.getLogger(AdminBrokers.class);
    private static final long LOOK_FOR_A_STOP_MS = 50;

    private final SqlConsumerSettings settings;
    private final StopSignal stop;
    private final Admin admin;

    AdminBrokers(SqlConsumerSettings settings, StopSignal stop) {
        this.settings = settings;
        this.stop = stop;
        Map<String, Object> config = new HashMap<>(settings.forKafka());
        // Unlike a consumer, an admin client refuses a value below request.timeout.ms.
        config.remove(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG);
        admin = Admin.create(config);
    }

    @Override
    public String topicId(String topic) {
        var topics =
                ask("topic " + topic, () -> admin.describeTopics(List.of(topic)).allTopicNames());
        return Objects.requireNonNull(topics.get(topic)).topicId().toString();
    }

    @Override
    public long beginning(TopicPartition partition) {
        return offset(partition, OffsetSpec.earliest());
    }

    @Override
    public long end(TopicPartition partition) {
        return offset(partition, OffsetSpec.latest());
    }

    private long offset(TopicPartition partition, OffsetSpec which) {
        ListOffsetsOptions options = new ListOffsetsOptions(settings.isolation());
        return ask(
                        "the log of " + partition,
                        () -> admin.listOffsets(Map.of(partition, which), options)
                                .partitionResult(partition))
                .offset();
    }

    @Override
    public Map<TopicPartition, Long> committed(Collection<TopicPartition> partitions) {
        var request = Map.of(settings.group(), new ListConsumerGroupOffsetsSpec().topicPartitions(partitions));
        var options = new ListConsumerGroupOffsetsOptions().requireStable(true);
        Map<TopicPartition, Long> offsets = new HashMap<>();
        ask(
                        "the offsets of group " + settings.group(),
                        () -> admin.listConsumerGroupOffsets(request, options).partitionsToOffsetAndMetadata())
                .forEach((partition, commit) -> {
                    if (commit != null) {
                        offsets.put(partition, commit.offset());
                    }
                });
        return offsets;
    }

    /** Outlasts an outage of the cluster, as {@code poll} does, with a warning each time that a request times out. */
    private <T> T ask(String what, Supplier<KafkaFuture<T>> request) {
        KafkaFuture<T> answer = request.get();
        while (true) {
            try {
                return answer.get(LOOK_FOR_A_STOP_MS, TimeUnit.MILLISECONDS);
            } catch (java.util.concurrent.TimeoutException notYet) {
                stop.throwIfRequested();
            } catch (InterruptedException e) {
                throw new InterruptException(e);
            } catch (ExecutionException e) {
                if (e.getCause() instanceof UnknownTopicOrPartitionException gone) {
                    throw new UnknownTopicOrPartitionException("Cannot find " + what + ". Was it deleted?", gone);
                }
                if (!(e.getCause() instanceof TimeoutException)) {
                    throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e.getCause());
                }
                logger.warn("No broker has answered a question about {}. Asking again.", what);
                stop.pause(settings.firstBackoff());
                answer = request.get();
            }
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO); // Nobody wants the answer to a question that is still open.
    }
}
