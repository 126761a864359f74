package kafkalab.oldvsnew.experiments;

import java.util.List;
import kafkalab.oldvsnew.experiments.exactlyonce.CommitTime;
import kafkalab.oldvsnew.experiments.exactlyonce.KafkaTransaction;
import kafkalab.oldvsnew.experiments.exactlyonce.KillMidBatch;
import kafkalab.oldvsnew.experiments.exactlyonce.Zombie;
import kafkalab.oldvsnew.experiments.moving.Compatibility;
import kafkalab.oldvsnew.experiments.groups.Languages;
import kafkalab.oldvsnew.experiments.leaders.LeaderChange;
import kafkalab.oldvsnew.experiments.groups.Membership;
import kafkalab.oldvsnew.experiments.moving.Migration;
import kafkalab.oldvsnew.experiments.groups.OffsetExpiry;
import kafkalab.oldvsnew.experiments.groups.Offsets;
import kafkalab.oldvsnew.experiments.leaders.Replicas;
import kafkalab.oldvsnew.experiments.groups.Storage;
import kafkalab.oldvsnew.experiments.groups.Threads;
import kafkalab.oldvsnew.experiments.whatisnew.Acknowledgements;
import kafkalab.oldvsnew.experiments.whatisnew.RollingUpgrade;
import kafkalab.oldvsnew.experiments.whatisnew.SharedPartition;
import kafkalab.support.GroupMode;
import kafkalab.support.Lesson;
import kafkalab.support.run.LessonCommand;

/** Lesson 05. Run it with no arguments for every experiment in order, or with the names of those you want. */
public final class Experiments {
    private Experiments() {}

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
                        new KillMidBatch(CommitTime.BEFORE),
                        new KillMidBatch(CommitTime.AFTER),
                        new KillMidBatch(CommitTime.TOGETHER),
                        new Zombie(),
                        new KafkaTransaction(GroupMode.CLASSIC_EAGER)));
    }

    public static void main(String[] args) {
        System.exit(LessonCommand.run(lesson(), args));
    }
}
