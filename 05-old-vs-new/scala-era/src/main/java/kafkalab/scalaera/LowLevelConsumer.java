package kafkalab.scalaera;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import kafka.api.FetchRequestBuilder;
import kafka.cluster.BrokerEndPoint;
import kafka.javaapi.FetchResponse;
import kafka.javaapi.PartitionMetadata;
import kafka.javaapi.TopicMetadataRequest;
import kafka.javaapi.consumer.SimpleConsumer;
import kafkalab.support.Deadline;
import org.apache.kafka.common.protocol.Errors;

/** The old low-level consumer: one socket to one broker. It sends the request that you build, and does no more. */
@SuppressWarnings("deprecation") // It was deprecated by 1.1.1, and removed in 2.0.
record LowLevelConsumer(SimpleConsumer socket) implements AutoCloseable {
    private static final int BUFFER_BYTES = 64 * 1024;

    static LowLevelConsumer connect(String host, int port) {
        return new LowLevelConsumer(
                new SimpleConsumer(host, port, (int) Deadline.DEFAULT.toMillis(), BUFFER_BYTES, "low-level"));
    }

    /** Any broker can say who leads a partition. During an election nobody does. */
    Optional<BrokerEndPoint> leaderOf(String topic, int partition) {
        return socket.send(new TopicMetadataRequest(List.of(topic))).topicsMetadata().stream()
                .flatMap(metadata -> metadata.partitionsMetadata().stream())
                .filter(metadata -> metadata.partitionId() == partition && metadata.leader() != null)
                .map(PartitionMetadata::leader)
                .findFirst();
    }

    /** The offsets of the records that one fetch returns. Scala throws IOException without declaring it. */
    List<Long> fetch(String topic, int partition, long offset) throws IOException {
        FetchResponse response = socket.fetch(new FetchRequestBuilder()
                .addFetch(topic, partition, offset, BUFFER_BYTES)
                .build());
        Errors.forCode(response.errorCode(topic, partition)).maybeThrow();
        List<Long> offsets = new ArrayList<>();
        response.messageSet(topic, partition).forEach(message -> offsets.add(message.offset()));
        offsets.removeIf(each -> each < offset); // A batch comes whole, even if it starts before the offset.
        return offsets;
    }

    @Override
    public void close() {
        socket.close();
    }
}
