package kafkalab.pool.experiments;

import java.util.List;
import kafkalab.pool.experiments.choosing.ThreadsOrPool;
import kafkalab.pool.experiments.failures.CleanHandover;
import kafkalab.pool.experiments.failures.DeadLetterTopic;
import kafkalab.pool.experiments.failures.Kill;
import kafkalab.pool.experiments.failures.StuckRecord;
import kafkalab.pool.experiments.speed.HotKey;
import kafkalab.pool.experiments.speed.MoreWorkers;
import kafkalab.pool.experiments.steps.LongRecord;
import kafkalab.pool.experiments.steps.SameFaults;
import kafkalab.pool.experiments.steps.Step;
import kafkalab.support.GroupMode;
import kafkalab.support.Lesson;
import kafkalab.support.run.LessonCommand;

/** Lesson 04. Run it with no arguments for every experiment in order, or with the names of those you want. */
public final class Experiments {
    private Experiments() {}

    public static Lesson lesson() {
        GroupMode mode = GroupMode.CLASSIC_EAGER; // Kafka's default. Try the other two.
        return new Lesson(
                "04-worker-pool",
                "A worker pool",
                List.of(
                        new SameFaults(Step.AUTO_COMMIT, mode),
                        new SameFaults(Step.HIGHEST_OFFSET, mode),
                        new SameFaults(Step.WAIT_FOR_BATCH, mode),
                        new SameFaults(Step.POOL, mode),
                        new LongRecord(mode, /* maxPollIntervalMs= */ 2000),
                        new MoreWorkers(mode),
                        new HotKey(mode),
                        new StuckRecord(mode),
                        new DeadLetterTopic(mode),
                        new CleanHandover(List.of(GroupMode.values())),
                        new Kill(mode),
                        new ThreadsOrPool(/* records= */ 600_000, /* rounds= */ 8)));
    }

    public static void main(String[] args) {
        System.exit(LessonCommand.run(lesson(), args));
    }
}
