package kafkalab.pool.internal.clients;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Looks topics up through an admin client. That needs only the Describe permission, which Read and Write imply. */
public final class AdminTopicLookup implements TopicLookup {
    private final Admin admin;

    /** Connects as the consumer or producer with these settings would. */
    public AdminTopicLookup(Map<String, Object> clientConfig) {
        admin = Admin.create(ClientConfigs.forAdmin(clientConfig));
    }

    @Override
    public CompletableFuture<Map<String, TopicDescription>> describe(
            Collection<String> topics, boolean withPermissions) {
        Map<String, TopicDescription> found = new ConcurrentHashMap<>();
        List<CompletableFuture<?>> answers = new ArrayList<>();
        admin.describeTopics(topics, new DescribeTopicsOptions().includeAuthorizedOperations(withPermissions))
                .topicNameValues()
                .forEach((name, answer) -> answers.add(answer.toCompletionStage()
                        .<Boolean>handle((topic, failure) -> {
                            if (failure == null) {
                                found.put(name, topic);
                            } else if (!(failure instanceof UnknownTopicOrPartitionException)) {
                                throw new CompletionException(failure);
                            }
                            return true;
                        })
                        .toCompletableFuture()));
        return CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
                .thenApply(all -> found)
                // The admin client has the same limit, but gives it to each of its two requests.
                .orTimeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
