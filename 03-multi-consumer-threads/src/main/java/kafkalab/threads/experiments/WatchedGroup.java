package kafkalab.threads.experiments;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import kafkalab.support.ConsumerSettings;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import kafkalab.threads.ConsumerGroup;
import kafkalab.threads.ConsumerRunnable;
import kafkalab.threads.RecordHandler;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * A group whose members have names, come and go one by one, and write what they do into a history. Each is a {@link
 * ConsumerGroup} of one thread, as if it were a process of its own. Only the experiment's thread calls this class.
 */
public final class WatchedGroup implements AutoCloseable {
    private final Lab lab;
    private final History history;
    private final String id;
    private final ConsumerSettings settings;
    private final List<String> topics;
    private final Map<String, ConsumerGroup> members = new TreeMap<>();
    private final List<ConsumerRunnable<?, ?>> loops = new ArrayList<>();

    public WatchedGroup(Lab lab, History history, ConsumerSettings settings, List<String> topics) {
        this.lab = lab;
        this.history = history;
        this.id = lab.group("threads");
        this.settings = settings.group(id);
        this.topics = topics;
    }

    public void join(String... names) {
        for (String name : names) {
            join(name, Map.of(), record -> {});
        }
    }

    public void join(String name, Map<String, ?> ownSettings, Consumer<ConsumerRecord<String, String>> work) {
        Recorder recorder = history.member(name);
        Map<String, Object> own = settings.with(recorder.commitRecording())
                .with(ownSettings)
                .with(ConsumerConfig.CLIENT_ID_CONFIG, clientId(name))
                .toMap();
        RecordHandler<String, String> handler = record -> recorder.process(record, () -> work.accept(record));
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
            return lab.groups().isSettled(id, members.size(), partitions)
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
        return lab.groups().describe(id);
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
        return id + "-" + name;
    }

    private void rethrowAnyFailure() {
        members.values().stream().filter(member -> !member.isRunning()).forEach(ConsumerGroup::close);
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
