package kafkalab.pool.experiments;

import java.util.List;
import kafkalab.pool.ConsumerMain;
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
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lesson;
import kafkalab.support.PlainProgram;
import kafkalab.support.SampleData;
import kafkalab.support.run.LessonCommand;

/** Lesson 04's experiments, in teaching order. */
public final class Experiments {
    /** Kafka's default. Try the other two. */
    private static final GroupMode MODE = GroupMode.CLASSIC_EAGER;

    private Experiments() {}

    public static Lesson lesson() {
        List<Experiment<?>> experiments = List.of(
                program(),
                new SameFaults(Step.AUTO_COMMIT, MODE, /* workers= */ 4),
                new SameFaults(Step.HIGHEST_OFFSET, MODE, 4),
                new SameFaults(Step.WAIT_FOR_BATCH, MODE, 4),
                new SameFaults(Step.PAUSE_PARTITION, MODE, 4),
                new SameFaults(Step.POOL, MODE, 4),
                new LongRecord(MODE, /* maxPollIntervalMs= */ 2000),
                new MoreWorkers(MODE),
                new HotKey(MODE),
                new StuckRecord(MODE),
                new DeadLetterTopic(MODE),
                new CleanHandover(List.of(GroupMode.values())),
                new Kill(MODE),
                new ThreadsOrPool(MODE, /* records= */ 600_000, /* rounds= */ 8));
        return new Lesson("04-worker-pool", "A worker pool", experiments);
    }

    public static PlainProgram program() {
        return new PlainProgram(ConsumerMain::consume, lab -> {
            String topic = lab.topic("orders", 3);
            lab.send(SampleData.roundRobin(topic, 3, 6));
            return topic;
        });
    }

    /** With no arguments it runs every experiment in order, and otherwise those that are named. */
    public static void runAndExit(String[] args) {
        System.exit(LessonCommand.run(lesson(), args));
    }
}
