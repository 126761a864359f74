package kafkalab.subscribe.experiments.rebalances;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.List;
import kafkalab.subscribe.CommitFinishedOnRevoke;
import kafkalab.subscribe.experiments.SeveralConsumers;
import kafkalab.support.ConsumerSettings;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import kafkalab.support.history.Verdict;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** A and B have processed 100 records between them when B leaves: once with no commit, once with a commit on revoke. */
public record Handover(GroupMode mode) implements Experiment<Handover.Result> {
    @Override
    public String name() {
        return "handover";
    }

    @Override
    public String question() {
        return "A and B have processed 100 records, and B leaves. How many does A process again?";
    }

    @Override
    public Result run(Lab lab) {
        return new Result(handOver(lab, false), handOver(lab, true));
    }

    private Verdict handOver(Lab lab, boolean commitOnRevoke) {
        String topic = lab.topic("orders", 2);
        String group = lab.group("shop");
        History history = lab.history(commitOnRevoke ? "B leaves: commit on revoke" : "B leaves: no commit");
        ConsumerSettings settings = lab.consumerSettings().mode(mode).group(group);
        Recorder memberA = history.member("A");
        Recorder memberB = history.member("B");
        try (var a = new KafkaConsumer<String, String>(
                        settings.with(memberA.commitRecording()).toMap());
                var b = new KafkaConsumer<String, String>(
                        settings.with(memberB.commitRecording()).toMap())) {
            Runnable pollA = join(a, topic, memberA, commitOnRevoke);
            Runnable pollB = join(b, topic, memberB, commitOnRevoke);
            Runnable pollBoth = () -> List.of(pollA, pollB).forEach(Runnable::run);
            SeveralConsumers.untilBalanced(2, pollBoth, a, b);
            lab.send(SampleData.roundRobin(topic, 2, 100), history);
            SeveralConsumers.toEnd(pollBoth, a, b);

            b.close();
            SeveralConsumers.untilBalanced(2, pollA, a);
            SeveralConsumers.toEnd(pollA, a);
        }
        return history.check();
    }

    /** Subscribes, and returns one turn of this member's poll loop. */
    private static Runnable join(
            KafkaConsumer<String, String> consumer, String topic, Recorder member, boolean commitOnRevoke) {
        var listener = new CommitFinishedOnRevoke(consumer);
        consumer.subscribe(List.of(topic), commitOnRevoke ? new RecordedListener(listener, member) : member);
        return () -> consumer.poll(TIMEOUT).forEach(record -> {
            member.processed(record);
            listener.finished(record);
        });
    }

    /** What the history checker found in each run. */
    public record Result(Verdict noCommit, Verdict commitOnRevoke) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.table(new Table("on revoke", "the checker finds")
                    .row("nothing", noCommit)
                    .row("commit", commitOnRevoke));
            out.answer(
                    "%d with no commit, and %d with a commit on revoke.", noCommit.replays(), commitOnRevoke.replays());
        }
    }
}
