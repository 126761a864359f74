package kafkalab.contract;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.network.CuttableNetwork;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.serialization.StringDeserializer;

/** One loop with its own group and topic of one partition, which a test starts and stops as often as it likes. */
final class Service {
    final Lab lab;
    final GroupMode mode;
    final String topic;
    final String group;

    /** Holds only what a loop cannot do without, so that its own defaults show. Each start takes a copy. */
    final Map<String, Object> config;

    /** The values whose work has taken effect, over all starts. */
    final List<String> finished = new CopyOnWriteArrayList<>();

    boolean readUncommitted;
    Duration timeToStop = Duration.ofSeconds(30);

    private final PollLoop loop;
    private final Path folder;

    Service(PollLoop loop, GroupMode mode, Lab lab) {
        this.loop = loop;
        this.mode = mode;
        this.lab = lab;
        topic = lab.topic("orders", 1);
        group = lab.group("contract");
        folder = lab.folder();
        config = lab.connection();
        config.putAll(mode.settings());
        config.put("group.id", group);
        config.put("key.deserializer", StringDeserializer.class.getName());
        config.put("value.deserializer", StringDeserializer.class.getName());
        config.put("fetch.max.wait.ms", 50);
    }

    Running start() {
        return start(value -> {});
    }

    Running start(Consumer<String> work) {
        return startOn(topic, work);
    }

    Running startOn(String name, Consumer<String> work) {
        var copy = new HashMap<>(config);
        return new Running(
                loop, new PollLoop.Setup(copy, name, folder, readUncommitted, timeToStop, work, finished::add));
    }

    /** Writes the values {@code prefix-0} and so on under one key, and returns them. */
    List<String> send(String prefix, int count) {
        List<String> values =
                IntStream.range(0, count).mapToObj(n -> prefix + "-" + n).toList();
        lab.send(values.stream()
                .map(value -> new ProducerRecord<>(topic, "customer", value))
                .toList());
        return values;
    }

    void awaitFinished(Running running, List<String> values) {
        running.await("all of " + values, () -> finished.containsAll(values));
    }

    /** Later starts go through the network that this returns. */
    CuttableNetwork behindANetwork() {
        CuttableNetwork network = CuttableNetwork.to(lab.cluster().address());
        config.put("bootstrap.servers", network.bootstrapServers());
        return network;
    }

    void shortenTheSession(Duration session) {
        if (mode.isClassic()) {
            config.put("session.timeout.ms", (int) session.toMillis());
        } else {
            lab.groups().configure(group, Map.of("consumer.session.timeout.ms", "" + session.toMillis()));
        }
    }

    void createTheTopicAgain() {
        Deadline.get("the deletion", lab.admin().deleteTopics(List.of(topic)).all());
        // Otherwise the broker could still be serving the old topic when the new one looks ready.
        Deadline.until(
                "the broker to drop " + topic,
                () -> !Deadline.get("the topics", lab.admin().listTopics().names())
                        .contains(topic));
        lab.topics().create(topic, 1, Map.of());
    }

    List<String> memberIds() {
        try {
            return lab.groups().describe(group).members().stream()
                    .map(MemberDescription::consumerId)
                    .toList();
        } catch (GroupIdNotFoundException notYet) {
            return List.of();
        }
    }
}
