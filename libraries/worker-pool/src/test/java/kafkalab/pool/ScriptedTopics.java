package kafkalab.pool;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import kafkalab.pool.internal.clients.TopicLookup;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.TimeoutException;

/** A cluster with one topic, which a test can delete, create again or cut off. */
public final class ScriptedTopics implements TopicLookup {
    /** Null while the topic does not exist. */
    public volatile Uuid id = Uuid.randomUuid();

    public volatile boolean answers = true;
    public volatile Node leader = new Node(1, "127.0.0.1", 0);

    @Override
    public CompletableFuture<Map<String, TopicDescription>> describe(
            Collection<String> topics, boolean withPermissions) {
        if (!answers) {
            return CompletableFuture.failedFuture(new TimeoutException("no broker"));
        }
        return CompletableFuture.completedFuture(
                id == null
                        ? Map.of()
                        : Map.of(
                                "orders",
                                new TopicDescription(
                                        "orders",
                                        false,
                                        List.of(new TopicPartitionInfo(0, leader, List.of(), List.of())),
                                        null,
                                        id)));
    }
}
