package kafkalab.pool.internal.clients;

import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.TopicDescription;

/** Asks the cluster about topics. Unlike a consumer or producer, it tells their ids, and never creates one. */
public interface TopicLookup extends AutoCloseable {
    Duration TIMEOUT = Duration.ofSeconds(5);

    /** The topics that exist, by name. It completes within {@link #TIMEOUT}, one way or the other. */
    CompletableFuture<Map<String, TopicDescription>> describe(Collection<String> topics, boolean withPermissions);

    @Override
    default void close() {}
}
