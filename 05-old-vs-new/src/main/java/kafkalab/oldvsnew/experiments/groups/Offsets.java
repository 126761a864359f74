package kafkalab.oldvsnew.experiments.groups;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import kafkalab.oldvsnew.experiments.bridge.ScalaEra;
import kafkalab.scalaera.shared.Reply;
import kafkalab.scalaera.shared.Request;
import kafkalab.scalaera.shared.Znode;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;

/** In each era a consumer commits five records of eight and stops. The old half is {@code ZooKeeperOffsets}. */
public record Offsets(GroupMode mode) implements Experiment<Offsets.Result> {
    private static final int SENT = 8;
    private static final int COMMITTED = 5;

    @Override
    public String name() {
        return "offsets";
    }

    @Override
    public String question() {
        return "A consumer commits offset 5 and stops. Where is that 5, and how long is it kept?";
    }

    @Override
    public Result run(Lab lab) {
        lab.requireLabBroker("reads the commits of every group in " + OffsetsTopic.NAME);
        var old = ScalaEra.ask(new Request.Offsets());
        String topic = lab.topic("orders", 1);
        String group = lab.group("billing");
        Map<String, Object> config =
                lab.consumerSettings().mode(mode).group(group).toMap();
        lab.send(SampleData.roundRobin(topic, 1, SENT));

        try (var consumer = new KafkaConsumer<String, String>(config)) {
            consumer.subscribe(List.of(topic));
            Polling.take(COMMITTED, () -> consumer.poll(Polling.TIMEOUT));
            consumer.commitSync(Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(COMMITTED)));
        }
        OffsetsTopic.Commit commit = OffsetsTopic.firstCommitOf(group, lab);

        try (var next = new KafkaConsumer<String, String>(config)) {
            next.subscribe(List.of(topic));
            long resumedAt =
                    Polling.take(1, () -> next.poll(Polling.TIMEOUT)).get(0).offset();
            return new Result(old.await(), commit, resumedAt, retention(lab, group));
        }
    }

    private static Duration retention(Lab lab, String group) {
        String coordinator = lab.groups().describe(group).coordinator().idString();
        var broker = new ConfigResource(ConfigResource.Type.BROKER, coordinator);
        Config settings = Deadline.get(
                "the broker's settings",
                lab.admin().describeConfigs(List.of(broker)).all().thenApply(all -> all.get(broker)));
        return Duration.ofMinutes(
                Long.parseLong(settings.get("offsets.retention.minutes").value()));
    }

    /** The old consumer's znodes, and today's commit record, resume point and retention. */
    public record Result(Reply.Offsets old, OffsetsTopic.Commit commit, long resumedAt, Duration retention)
            implements Observation {
        /** The znode of partition 0. */
        public Znode oldCommit() {
            return Znode.below("offsets", old.znodes()).stream()
                    .filter(node -> !node.data().isEmpty())
                    .findFirst()
                    .orElseThrow();
        }

        @Override
        public void narrate(Narrator out) {
            out.line("Kafka 1.1.1: what the consumer left in ZooKeeper.");
            out.block(Znode.tree(old.znodes()));
            out.blank();
            out.line("Today: the record at %s of %s.", commit.position(), OffsetsTopic.NAME);
            out.block(List.of(
                    "key    group " + commit.group() + ", topic " + commit.topic() + ", partition "
                            + commit.partition(),
                    "value  offset " + commit.offset()));
            out.blank();
            out.line("The next consumer starts at %d in 1.1.1, and at %d today.", old.resumedAt(), resumedAt);
            out.answer(
                    "Then: in a znode that stays until %s. Today: in a topic, for %d days by default (%d in 1.1.1).",
                    oldCommit().ephemeral() ? "its session ends" : "somebody deletes it",
                    retention.toDays(),
                    old.kafkaRetention().toDays());
        }
    }
}
