package kafkalab.oldvsnew.experiments.moving;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import kafkalab.oldvsnew.experiments.bridge.ScalaEra;
import kafkalab.scalaera.shared.Reply;
import kafkalab.scalaera.shared.Request;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.history.History;
import kafkalab.support.history.Problem;
import kafkalab.support.history.Ranges;
import kafkalab.support.history.Recorder;
import kafkalab.support.history.Verdict;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/**
 * Moves a group from the old consumer to today's, on Kafka 1.1.1: once by the book, and twice with steps left out.
 * Five records arrive before each release starts. The old releases are {@code OffsetMigration}.
 */
public final class Migration implements Experiment<Migration.Result> {
    private static final int RECORDS_PER_RELEASE = 5;
    private static final String TODAY = "today";

    @Override
    public String name() {
        return "migration";
    }

    @Override
    public String question() {
        return "How does a group get from ZooKeeper to today's consumer? What does a short cut cost?";
    }

    @Override
    public Result run(Lab lab) {
        return new Result(
                follow(lab, "By the book", List.of("zookeeper", "dual", "kafka", TODAY)),
                follow(lab, "No dual commit", List.of("zookeeper", "kafka")),
                follow(lab, "Straight to today's consumer", List.of("zookeeper", TODAY)));
    }

    private static Route follow(Lab lab, String title, List<String> releases) {
        History history = lab.history(title);
        Reply.Topic topic = ScalaEra.ask(new Request.NewTopic()).await();
        String group = "readers-of-" + topic.name();
        List<Step> steps = new ArrayList<>();
        for (String release : releases) {
            ScalaEra.ask(new Request.Send(topic, RECORDS_PER_RELEASE), history).await();
            Reply.Release seen = release.equals(TODAY)
                    ? todaysRelease(lab, topic, group, history.member(TODAY))
                    : ScalaEra.ask(new Request.Release(topic.name(), group, release), history)
                            .await();
            steps.add(new Step(release, seen));
        }
        return new Route(title, steps, history.check());
    }

    private static Reply.Release todaysRelease(Lab lab, Reply.Topic topic, String group, Recorder member) {
        var settings = ScalaEra.consumerSettings(lab, Map.of("bootstrap.servers", topic.broker()))
                .group(group)
                .with(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "latest") // Kafka's default, and the trap.
                .with(member.commitRecording());
        TopicPartition partition = new TopicPartition(topic.name(), 0);
        try (var consumer = new KafkaConsumer<String, String>(settings.toMap())) {
            consumer.subscribe(List.of(topic.name()), member);
            var read = Polling.toEnd(consumer, () -> consumer.poll(Polling.TIMEOUT));
            read.forEach(member::processed);
            consumer.commitSync();
            long committed = Objects.requireNonNull(
                            consumer.committed(consumer.assignment()).get(partition))
                    .offset();
            return new Reply.Release(Polling.offsets(read), null, committed);
        }
    }

    /** One release of the application. */
    public record Step(String release, Reply.Release seen) {}

    /** One way through, and what the history checker made of it. */
    public record Route(String title, List<Step> steps, Verdict verdict) {
        void narrate(Narrator out) {
            Table table = new Table("release", "reads", "commit in ZooKeeper", "commit in Kafka");
            for (Step step : steps) {
                table.row(
                        step.release(),
                        Ranges.of(step.seen().read()),
                        step.release().equals(TODAY)
                                ? "(not used)"
                                : Objects.toString(step.seen().inZooKeeper(), "none"),
                        Objects.toString(step.seen().inKafka(), "none"));
            }
            out.line("%s:", title);
            out.table(table);
            out.verdict(verdict);
            out.blank();
        }

        String cost() {
            return verdict.offsets(Problem.Kind.LOST).size() + " lost, " + verdict.replays() + " repeated";
        }
    }

    /** The three routes. */
    public record Result(Route byTheBook, Route noDualCommit, Route straight) implements Observation {
        @Override
        public void narrate(Narrator out) {
            List.of(byTheBook, noDualCommit, straight).forEach(route -> route.narrate(out));
            out.answer(
                    "By the book: %s. With no dual commit: %s. Straight there: %s.",
                    byTheBook.cost(), noDualCommit.cost(), straight.cost());
        }
    }
}
