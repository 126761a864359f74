package kafkalab.subscribe.experiments.commits;

import java.util.List;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.History;
import kafkalab.support.history.Problem;
import kafkalab.support.history.Ranges;
import kafkalab.support.history.Verdict;
import org.apache.kafka.common.TopicPartition;

/** How one way to commit turned out, after A had stopped and B had read what was left. */
public record LostAndRepeated(
        History whenAStopped, TopicPartition partition, List<Long> successorRead, Verdict verdict) {
    public List<Long> lost() {
        return verdict.offsets(Problem.Kind.LOST);
    }

    public long repeated() {
        return verdict.replays();
    }

    void narrate(Narrator out) {
        out.line("%s:", whenAStopped.title());
        out.offsets(whenAStopped, partition);
        out.line(
                "The next consumer reads %s.",
                successorRead.isEmpty() ? "nothing" : "offsets " + Ranges.of(successorRead));
        out.verdict(verdict);
        out.blank();
    }

    String cost() {
        return lost().size() + " lost, " + repeated() + " repeated";
    }
}
