package kafkalab.oldvsnew.experiments.leaders;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import kafkalab.oldvsnew.experiments.bridge.ScalaEra;
import kafkalab.scalaera.shared.Reply;
import kafkalab.scalaera.shared.Request;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.history.Ranges;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** In each era, reads one partition on three brokers, and stops its leader. The old half is {@code LeaderByHand}. */
public final class LeaderChange implements Experiment<LeaderChange.Result> {
    @Override
    public String name() {
        return "leader-change";
    }

    @Override
    public String question() {
        return "You read one partition with no group, and its leader stops. What must your code do?";
    }

    @Override
    public Result run(Lab lab) {
        var old = ScalaEra.ask(new Request.LeaderChange());
        Reply.Reads today;
        try (var cluster = EmbeddedCluster.startReplicated(3, broker -> Map.of());
                var replicated = new Lab(cluster, lab.out())) {
            today = readThroughAStop(replicated, cluster);
        }
        return new Result(old.await(), today);
    }

    private static Reply.Reads readThroughAStop(Lab lab, EmbeddedCluster cluster) {
        String topic =
                lab.topics().create(lab.topics().name("orders"), Map.of(0, List.of(3, 1, 2), 1, List.of(1, 2, 3)));
        TopicPartition partition = new TopicPartition(topic, 0);
        lab.send(List.of(new ProducerRecord<>(topic, 1, null, "Nobody asks for this.")));
        lab.send(SampleData.roundRobin(topic, 1, 5));

        try (var consumer =
                new KafkaConsumer<String, String>(lab.consumerSettings().toMap())) {
            consumer.assign(List.of(partition));
            List<Long> before = Polling.offsets(Polling.take(5, () -> consumer.poll(Polling.TIMEOUT)));
            int leaderBefore = leader(consumer, partition);

            cluster.stopBroker(leaderBefore);
            lab.send(SampleData.roundRobin(topic, 1, 5));
            List<Long> after = Polling.offsets(Polling.take(5, () -> consumer.poll(Polling.TIMEOUT)));

            consumer.seek(partition, 0);
            List<Long> again = Polling.offsets(Polling.take(10, () -> consumer.poll(Polling.TIMEOUT)));
            return new Reply.Reads(leaderBefore, leader(consumer, partition), before, after, again);
        }
    }

    /** Only for the table. The consumer needs no help to find it. */
    private static int leader(KafkaConsumer<?, ?> consumer, TopicPartition partition) {
        return consumer.partitionsFor(partition.topic()).stream()
                .filter(each -> each.partition() == partition.partition())
                .findFirst()
                .orElseThrow()
                .leader()
                .id();
    }

    /** Today's reads catch nothing: an exception would have ended the experiment. */
    public record Result(Reply.LeaderChange old, Reply.Reads today) implements Observation {
        @Override
        public void narrate(Narrator out) {
            Table table = new Table("step", "SimpleConsumer", "assign and seek");
            row(table, "read", reads -> from(reads.before(), reads.leaderBefore()));
            row(table, "the leader stops; read on", reads -> from(reads.after(), reads.leaderAfter()));
            row(table, "read it all again", reads -> Ranges.of(reads.again()));
            out.table(table);
            out.line("A follower answers SimpleConsumer with: %s.", old.followerSays());
            out.line("SimpleConsumer added %d znodes under /consumers.", old.newGroupZnodes());
            out.answer(
                    "Then: catch %s, find the new leader and connect to it. Today: poll, which went from broker %d to"
                            + " broker %d by itself.",
                    String.join(" and ", old.failures()), today.leaderBefore(), today.leaderAfter());
        }

        private void row(Table table, String step, Function<Reply.Reads, String> cell) {
            table.row(step, cell.apply(old.reads()), cell.apply(today));
        }

        private static String from(List<Long> offsets, int broker) {
            return Ranges.of(offsets) + " from broker " + broker;
        }
    }
}
