package kafkalab.scalaera;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import kafka.consumer.KafkaStream;
import kafkalab.scalaera.shared.Reply;
import kafkalab.scalaera.shared.ThreadFamily;
import kafkalab.support.Deadline;

/** Asks the high-level consumer for five streams over three partitions, and sees which threads it starts. */
@SuppressWarnings("deprecation")
final class StreamsAndFetchers {
    private static final int PARTITIONS = 3;
    private static final int STREAMS = 5;
    private static final int RECORDS_EACH = 10;

    private final CountDownLatch unread = new CountDownLatch(PARTITIONS * RECORDS_EACH);
    /** Made outside the consumer's thread group, so its threads are not counted as the consumer's. */
    private final ExecutorService yourThreads = Executors.newFixedThreadPool(STREAMS);

    private StreamsAndFetchers() {}

    static Reply.Threads run(OldCluster cluster) {
        String topic = cluster.topic(PARTITIONS);
        for (int partition = 0; partition < PARTITIONS; partition++) {
            cluster.send(topic, partition, RECORDS_EACH);
        }
        String group = cluster.name("billing");
        StreamsAndFetchers trial = new StreamsAndFetchers();
        return ThreadFamily.found("app", () -> trial.read(cluster, group, topic));
    }

    private Reply.Threads read(OldCluster cluster, String group, String topic) {
        List<Future<Integer>> counts = new ArrayList<>();
        List<String> started;
        try (var consumer = HighLevelConsumer.connect(cluster.zooKeeper(), group, Map.of())) {
            for (KafkaStream<byte[], byte[]> stream : consumer.streams(topic, STREAMS)) {
                counts.add(yourThreads.submit(() -> drain(stream)));
            }
            Deadline.await("the streams to deliver every record", unread);
            started = ThreadFamily.descendants();
        } finally {
            yourThreads.shutdown();
        }
        List<Integer> readByStream = counts.stream()
                .map(count -> Deadline.get("a stream to end", count))
                .toList();
        return new Reply.Threads(cluster.brokers().size(), started, readByStream);
    }

    /** A stream is only a queue that the fetchers fill. It ends when the consumer shuts down. */
    private int drain(KafkaStream<byte[], byte[]> stream) {
        int count = 0;
        for (var unused : stream) {
            count++;
            unread.countDown();
        }
        return count;
    }
}
