package kafkalab.oldvsnew;

import java.util.List;
import kafkalab.oldvsnew.exactlyonce.Commit;
import kafkalab.oldvsnew.exactlyonce.KafkaTransaction;
import kafkalab.oldvsnew.exactlyonce.KillMidBatch;
import kafkalab.oldvsnew.exactlyonce.Zombie;
import kafkalab.oldvsnew.experiments.Compatibility;
import kafkalab.oldvsnew.experiments.Languages;
import kafkalab.oldvsnew.experiments.LeaderChange;
import kafkalab.oldvsnew.experiments.Membership;
import kafkalab.oldvsnew.experiments.Migration;
import kafkalab.oldvsnew.experiments.OffsetExpiry;
import kafkalab.oldvsnew.experiments.Offsets;
import kafkalab.oldvsnew.experiments.Replicas;
import kafkalab.oldvsnew.experiments.Storage;
import kafkalab.oldvsnew.experiments.Threads;
import kafkalab.oldvsnew.since.Acknowledgements;
import kafkalab.oldvsnew.since.RollingUpgrade;
import kafkalab.oldvsnew.since.SharedPartition;
import kafkalab.support.GroupMode;
import kafkalab.support.Lesson;
import kafkalab.support.run.LessonCommand;

/** Lesson 05. Run it with no arguments for every experiment in order, or with the names of those you want. */
public final class ConsumerMain {
    private ConsumerMain() {}

    public static Lesson lesson() {
        return new Lesson(
                "05-old-vs-new",
                "Old versus new",
                List.of(
                        // Old against new
                        new Languages(),
                        new Membership(),
                        new Offsets(GroupMode.CLASSIC_EAGER),
                        new OffsetExpiry(),
                        new Storage(),
                        new Threads(),
                        new LeaderChange(),
                        new Replicas(),
                        new Migration(),
                        new Compatibility(),
                        // What is new since
                        new RollingUpgrade(),
                        new SharedPartition(),
                        new Acknowledgements(),
                        // Exactly once
                        new KillMidBatch(Commit.BEFORE),
                        new KillMidBatch(Commit.AFTER),
                        new KillMidBatch(Commit.TOGETHER),
                        new Zombie(),
                        new KafkaTransaction(GroupMode.CLASSIC_EAGER)));
    }

    public static void main(String[] args) {
        System.exit(LessonCommand.run(lesson(), args));
    }
}
