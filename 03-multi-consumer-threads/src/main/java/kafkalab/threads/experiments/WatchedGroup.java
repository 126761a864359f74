package kafkalab.threads.experiments;

import kafkalab.threads.ConsumerRunnable;
import kafkalab.threads.RecordHandler;
import kafkalab.threads.ConsumerGroup;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.LabException;
import kafkalab.support.Skipped;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/**
 * A group whose members have names, come and go one by one, and write what they do into a history. Each is a {@link
 * ConsumerGroup} of one thread, as if it were a process of its own. Only the experiment's thread calls this class.
 */
public final class WatchedGroup implements AutoCloseable {
    private final Lab lab;
    private final History history;
    private final Map<String, Object> config;
    private final List<String> topics;
    private final Map<String, ConsumerGroup> members = new TreeMap<>();
    private final List<ConsumerRunnable<?, ?>> loops = new ArrayList<>();

    /** What a member does with a record. */
    public interface Work {
        void on(ConsumerRecord<String, String> record);
    }

    public WatchedGroup(Lab lab, History history, Map<String, Object> config, List<String> topics) {
        this.lab = lab;
        this.history = history;
        this.config = config;
        this.topics = topics;
    }

    public void join(String... names) {
        for (String name : names) {
            join(name, Map.of(), record -> {});
        }
    }

    public void join(String name, Map<String, ?> ownSettings, Work work) {
        Recorder recorder = history.member(name);
        Map<String, Object> own = new HashMap<>(config);
        own.putAll(recorder.commitRecording());
        own.putAll(ownSettings);
        own.put(ConsumerConfig.CLIENT_ID_CONFIG, clientId(name));
        RecordHandler<String, String> handler = record -> recorder.process(record, () -> work.on(record));
        var loop = new ConsumerRunnable<>(own, topics, handler, recorder);
        loops.add(loop);
        members.put(name, ConsumerGroup.start(1, n -> loop));
    }

    /** Closes the member, and throws if it had failed. */
    public void stop(String name) {
        requireNonNull(members.remove(name), name).close();
    }

    /** Waits until every partition has one owner, and the members and the broker agree on it. */
    public Map<String, Set<TopicPartition>> awaitSettled(int partitions) {
        Deadline.until(members.keySet() + " to share " + partitions + " partitions", () -> {
            rethrowAnyFailure();
            return lab.groups().isSettled(Settings.groupId(config), members.size(), partitions)
                    && describe().members().stream().allMatch(this::knowsItsShare);
        });
        Map<String, Set<TopicPartition>> owners = new TreeMap<>();
        members.keySet().forEach(name -> owners.put(name, owned(name)));
        return owners;
    }

    public void awaitFinished(int records) {
        Deadline.until(records + " records to be handled", () -> {
            rethrowAnyFailure();
            return history.finishedRecords() >= records;
        });
    }

    public ConsumerGroupDescription describe() {
        return lab.groups().describe(Settings.groupId(config));
    }

    private boolean knowsItsShare(MemberDescription member) {
        return members.keySet().stream()
                .filter(name -> clientId(name).equals(member.clientId()))
                .anyMatch(name -> owned(name).equals(member.assignment().topicPartitions()));
    }

    private Set<TopicPartition> owned(String name) {
        Set<TopicPartition> owned = new HashSet<>();
        history.events().stream().filter(event -> event.member().equals(name)).forEach(event -> {
            switch (event.kind()) {
                case ASSIGNED -> owned.add(event.partition());
                case REVOKED, EVICTED -> owned.remove(event.partition());
                default -> {}
            }
        });
        return owned;
    }

    private String clientId(String name) {
        return Settings.groupId(config) + "-" + name;
    }

    private void rethrowAnyFailure() {
        try {
            members.values().stream().filter(member -> !member.isRunning()).forEach(ConsumerGroup::close);
        } catch (KafkaException e) {
            if (LabException.rootCause(e) instanceof UnsupportedVersionException refusal) {
                throw new Skipped(
                        "it needs Kafka 4.0 or newer with KIP-848 on. The client says: " + refusal.getMessage());
            }
            throw e;
        }
    }

    @Override
    public void close() {
        loops.forEach(ConsumerRunnable::stop); // All at once, so that those left do not rebalance after each.
        if (!members.isEmpty()) {
            // The rest are closed even if this one had failed.
            try (WatchedGroup rest = this) {
                stop(members.keySet().iterator().next());
            }
        }
    }
}
