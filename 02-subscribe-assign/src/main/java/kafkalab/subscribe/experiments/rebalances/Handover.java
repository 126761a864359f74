package kafkalab.subscribe.experiments.rebalances;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import kafkalab.subscribe.Settings;
import kafkalab.subscribe.Turns;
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
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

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
        Turns turns = new Turns();

        try (var a = new KafkaConsumer<String, String>(config(lab, group, history.member("A")));
                var b = new KafkaConsumer<String, String>(config(lab, group, history.member("B")))) {
            Map.of("A", a, "B", b).forEach((name, consumer) -> {
                Recorder member = history.member(name);
                consumer.subscribe(List.of(topic), commitOnRevoke ? new CommitOnRevoke(consumer, member) : member);
                turns.add(consumer, member::processed);
            });
            turns.pollUntilShared(2);
            lab.send(SampleData.dealt(topic, 2, 100), history);
            turns.pollToEnd();

            turns.remove(b);
            b.close();
            turns.pollUntilShared(2);
            turns.pollToEnd();
        }
        return history.check();
    }

    private Map<String, Object> config(Lab lab, String group, Recorder member) {
        Map<String, Object> config = Settings.inGroup(lab, mode, group);
        config.putAll(member.commitRecording());
        return config;
    }

    /**
     * Commits the consumer's positions, which is safe only if all that poll has returned is processed. Revocation also
     * happens in close, so a loop whose handler can throw mid-batch must commit the offsets that it has finished.
     */
    private record CommitOnRevoke(KafkaConsumer<?, ?> consumer, Recorder member) implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            consumer.commitSync(); // The next owner cannot start until this method returns.
            member.onPartitionsRevoked(partitions);
        }

        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            // Too late to commit: they may have a new owner. By default this method calls onPartitionsRevoked.
            member.onPartitionsLost(partitions);
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            member.onPartitionsAssigned(partitions);
        }
    }

    /** What the history checker found in each run. */
    public record Result(Verdict noCommit, Verdict commitOnRevoke) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.table(new Table("on revoke", "the checker finds")
                    .row("nothing", noCommit)
                    .row("commitSync()", commitOnRevoke));
            out.answer(
                    "%d with no commit, and %d with a commit on revoke.", noCommit.replays(), commitOnRevoke.replays());
        }
    }
}
