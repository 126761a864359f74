package kafkalab.deserializers.experiments.readtopic;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import kafkalab.support.Deadline;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ApiException;

/** Says why a {@code read_committed} consumer ends before its partitions do. */
final class OpenTransactions {
    private OpenTransactions() {}

    /**
     * A sentence for each partition that is held back.
     *
     * @param written the end offsets, which must have been fetched first: else any new record would look held back
     * @param readable the last stable offsets
     */
    static List<String> describe(Admin admin, Map<TopicPartition, Long> written, Map<TopicPartition, Long> readable) {
        List<String> sentences = new ArrayList<>();
        for (TopicPartition partition : readable.keySet().stream()
                .sorted(Comparator.comparingInt(TopicPartition::partition))
                .toList()) {
            long first = readable.getOrDefault(partition, 0L);
            long last = written.getOrDefault(partition, 0L) - 1;
            if (first <= last) {
                String offsets =
                        first == last ? "offset " + first + " waits" : "offsets " + first + " to " + last + " wait";
                sentences.add("Partition " + partition.partition() + ": " + offsets + " for an open transaction"
                        + owner(admin, partition, first) + " to commit or abort.");
            }
        }
        return sentences;
    }

    /** Its transactional.id, unless it has ended meanwhile or this user may not see it. */
    private static String owner(Admin admin, TopicPartition partition, long firstOffset) {
        try {
            List<Long> producers = Deadline.get(
                            "the producers of " + partition,
                            admin.describeProducers(List.of(partition)).partitionResult(partition))
                    .activeProducers()
                    .stream()
                    .filter(producer -> producer.currentTransactionStartOffset().orElse(-1) == firstOffset)
                    .map(ProducerState::producerId)
                    .toList();
            if (producers.isEmpty()) {
                return ""; // To Kafka, an empty filter means every transaction.
            }
            Collection<TransactionListing> transactions = Deadline.get(
                    "the open transactions",
                    admin.listTransactions(new ListTransactionsOptions().filterProducerIds(producers))
                            .all());
            return transactions.stream()
                    .map(open -> " of " + open.transactionalId())
                    .collect(Collectors.joining());
        } catch (ApiException notTold) {
            return "";
        }
    }
}
