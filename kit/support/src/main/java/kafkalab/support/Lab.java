package kafkalab.support;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import kafkalab.support.cluster.Cluster;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.History;
import kafkalab.support.process.Cleanup;
import kafkalab.support.process.RunFolder;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/**
 * The bench for one experiment or test: a cluster, topics and groups of its own, and sample data. Creating and
 * polling consumers is the lesson's job. Closing it removes what it created. Any thread may use it.
 */
public final class Lab implements AutoCloseable {
    private final Cluster cluster;
    private final Narrator out;
    private final Topics topics;
    private final Groups groups;
    private final List<History> histories = new CopyOnWriteArrayList<>();
    private volatile @Nullable Boolean hasKip848;

    public Lab(Cluster cluster, Narrator out) {
        this.cluster = cluster;
        this.out = out;
        this.topics = new Topics(cluster);
        this.groups = new Groups(cluster, topics);
    }

    /** A new, changeable map with {@code bootstrap.servers} and any security settings. Consumers start from {@link #settings}. */
    public Map<String, Object> connection() {
        return new HashMap<>(cluster.connection());
    }

    /** What most consumers of an experiment start from: quick, for text, and reading from the start. */
    public ConsumerSettings consumerSettings() {
        return settings().quick().text().fromTheStart();
    }

    /** The connection alone, for a consumer that is to show Kafka's defaults. */
    public ConsumerSettings settings() {
        return new ConsumerSettings(this, connection());
    }

    /** Creates a topic with a unique name that starts with {@code lab-} and the hint, and waits until it is ready. */
    public String topic(String hint, int partitions) {
        return topics.create(topics.name(hint), partitions, Map.of());
    }

    /** A unique group id that starts with {@code lab-} and the hint. */
    public String group(String hint) {
        return groups.name(hint);
    }

    public Topics topics() {
        return topics;
    }

    public Groups groups() {
        return groups;
    }

    /** The cluster's shared admin client. Do not close it. */
    public Admin admin() {
        return cluster.admin();
    }

    /** A producer for sample data. The caller closes it. */
    public <K, V> KafkaProducer<K, V> producer(Serializer<K> keys, Serializer<V> values) {
        Map<String, Object> config = connection();
        // A new broker turns its first producer away once. The default wait before the next try is 100 ms.
        config.put(ProducerConfig.RETRY_BACKOFF_MS_CONFIG, 10);
        return new KafkaProducer<>(config, keys, values);
    }

    /** Sends the records in order, and waits until the broker has them all. */
    public <K, V> List<RecordMetadata> send(
            Serializer<K> keys, Serializer<V> values, List<ProducerRecord<K, V>> records) {
        try (KafkaProducer<K, V> producer = producer(keys, values)) {
            List<Future<RecordMetadata>> sends = new ArrayList<>();
            records.forEach(record -> sends.add(producer.send(record)));
            producer.flush();
            return sends.stream()
                    .map(send -> Deadline.get("the broker to take a record", send))
                    .toList();
        }
    }

    /** Sends records whose keys and values are text. */
    public List<RecordMetadata> send(List<ProducerRecord<String, String>> records) {
        return send(new StringSerializer(), new StringSerializer(), records);
    }

    /** Like {@link #send(List)}, and notes each record in the history as produced. */
    public List<RecordMetadata> send(List<ProducerRecord<String, String>> records, History history) {
        List<RecordMetadata> sent = send(records);
        for (int i = 0; i < sent.size(); i++) {
            history.produced(sent.get(i), records.get(i).key());
        }
        return sent;
    }

    /** A new history. A report draws it under this title. */
    public History history(String title) {
        return report(new History(title));
    }

    /** Has a report draw a history that the experiment made itself, such as a part of a longer one. */
    public History report(History history) {
        histories.add(history);
        return history;
    }

    public List<History> histories() {
        return List.copyOf(histories);
    }

    /** A new, empty folder that is removed when the JVM ends. */
    public Path folder() {
        return RunFolder.newFolder("lab");
    }

    /** For an experiment that prints while it runs. Most return an observation and print nothing. */
    public Narrator out() {
        return out;
    }

    public Cluster cluster() {
        return cluster;
    }

    /** Whether groups can rebalance in this way here. Only the user's own cluster may lack KIP-848. */
    public boolean supports(GroupMode mode) {
        if (mode.isClassic() || cluster.kind() != Cluster.Kind.OWN) {
            return true;
        }
        if (hasKip848 == null) {
            hasKip848 = Kip848Probe.joins(this);
        }
        return hasKip848;
    }

    /** Skips the experiment unless the cluster {@link #supports} the mode. */
    public void require(GroupMode mode) {
        if (!supports(mode)) {
            throw new Skipped("it needs group.protocol=consumer (Kafka 4.0 or newer), which this cluster refuses");
        }
    }

    /** Skips the experiment on the user's own cluster. The reason completes "it ...", as in "needs quick timeouts". */
    public void requireLabBroker(String reason) {
        if (cluster.kind() == Cluster.Kind.OWN) {
            throw new Skipped("it " + reason + ", so it does not run on your cluster");
        }
    }

    /** Skips the experiment unless the broker is in this JVM. The reason completes "it ...". */
    public void requireEmbedded(String reason) {
        if (cluster.kind() != Cluster.Kind.EMBEDDED) {
            throw new Skipped("it " + reason + ", so it runs only on the embedded broker");
        }
    }

    /** Skips the experiment where the broker cannot delete log files: an embedded one on Windows. */
    public void requireLogDeletion() {
        if (!cluster.canDeleteLogs(System.getProperty("os.name", ""))) {
            throw new Skipped("it makes the broker delete log files, and Windows cannot rename a file that is open");
        }
    }

    @Override
    public void close() {
        // The lab's own brokers are thrown away whole, and deleting a topic stops a broker on Windows.
        if (cluster.kind() == Cluster.Kind.OWN) {
            Cleanup.despiteInterrupt(() -> {
                tidy(groups::removeAll, "groups", groups.names());
                tidy(topics::removeAll, "topics", topics.names());
            });
        }
    }

    private void tidy(Runnable removal, String what, List<String> names) {
        try {
            removal.run();
        } catch (RuntimeException e) {
            out.line("These %s may remain on your cluster: %s (%s)", what, String.join(", ", names), e.getMessage());
        }
    }
}
