package kafkalab.pool.exercises;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import kafkalab.support.exercise.Feedback;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = CommitPoint.class)
public class CommitPointExercise {
    private static final TopicPartition ORDERS = new TopicPartition("orders", 0);
    private static final TopicPartition REFUNDS = new TopicPartition("refunds", 0);

    /** How far the workers have got. */
    public interface Progress {
        void fetched(TopicPartition partition, long offset);

        void finished(TopicPartition partition, long offset);

        Map<TopicPartition, Long> toCommit();
    }

    @Test
    @Order(1)
    void recordsFinishInOrder(Answer<Progress> answer) {
        new Log(answer.create(), ORDERS).fetch(0, 1, 2).finish(0, 1, 2);
    }

    @Test
    @Order(2)
    void recordsFinishOutOfOrder(Answer<Progress> answer) {
        new Log(answer.create(), ORDERS).fetch(0, 1, 2, 3).finish(2, 0, 3, 1);
    }

    @Test
    @Order(3)
    void offsetsHaveGaps(Answer<Progress> answer) {
        new Log(answer.create(), ORDERS)
                .fetch(0, 2, 4, 6)
                .finish(4, 2, 6, 0)
                .fetch(9, 12)
                .finish(9, 12);
    }

    @Test
    @Order(4)
    void twoPartitionsStartAnywhere(Answer<Progress> answer) {
        Progress progress = answer.create();
        Log orders = new Log(progress, ORDERS).fetch(70, 71);
        Log refunds = new Log(progress, REFUNDS).fetch(71, 5_000_000_000L);
        orders.finish(71);
        refunds.finish(5_000_000_000L, 71);
        orders.finish(70);
    }

    /** One partition, with the answer checked after every step. */
    private static final class Log {
        private final Progress progress;
        private final TopicPartition partition;
        private final List<Long> fetched = new ArrayList<>();
        private final List<Long> finished = new ArrayList<>();

        Log(Progress progress, TopicPartition partition) {
            this.progress = progress;
            this.partition = partition;
        }

        Log fetch(long... offsets) {
            for (long offset : offsets) {
                fetched.add(offset);
                progress.fetched(partition, offset);
            }
            check();
            return this;
        }

        Log finish(long... offsets) {
            for (long offset : offsets) {
                finished.add(offset);
                progress.finished(partition, offset);
                check();
            }
            return this;
        }

        private void check() {
            String state = "In " + partition + ", " + fetched + " are fetched and " + finished + " are finished.\n";
            Long commit = progress.toCommit().get(partition);
            Feedback.require(commit != null, "%stoCommit() has nothing for that partition.", state);
            long safe = fetched.stream()
                    .filter(offset -> !finished.contains(offset))
                    .findFirst()
                    .orElse(Collections.max(fetched) + 1);
            Feedback.require(
                    commit <= safe,
                    "%sYou would commit %d, and after a crash nobody would read %d.",
                    state,
                    commit,
                    safe);
            Feedback.require(
                    commit == safe,
                    "%sYou would commit %d, but a higher offset is safe. A commit names the next record to read.",
                    state,
                    commit);
        }
    }
}
