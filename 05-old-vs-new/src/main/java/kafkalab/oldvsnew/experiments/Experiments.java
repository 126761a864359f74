package kafkalab.oldvsnew.experiments;

import java.util.List;
import kafkalab.oldvsnew.ConsumerMain;
import kafkalab.oldvsnew.experiments.exactlyonce.CommitTime;
import kafkalab.oldvsnew.experiments.exactlyonce.KafkaTransaction;
import kafkalab.oldvsnew.experiments.exactlyonce.KillMidBatch;
import kafkalab.oldvsnew.experiments.exactlyonce.Zombie;
import kafkalab.oldvsnew.experiments.groups.Languages;
import kafkalab.oldvsnew.experiments.groups.Membership;
import kafkalab.oldvsnew.experiments.groups.OffsetExpiry;
import kafkalab.oldvsnew.experiments.groups.Offsets;
import kafkalab.oldvsnew.experiments.groups.Storage;
import kafkalab.oldvsnew.experiments.groups.Threads;
import kafkalab.oldvsnew.experiments.leaders.LeaderChange;
import kafkalab.oldvsnew.experiments.leaders.Replicas;
import kafkalab.oldvsnew.experiments.moving.Compatibility;
import kafkalab.oldvsnew.experiments.moving.Migration;
import kafkalab.oldvsnew.experiments.whatisnew.Acknowledgements;
import kafkalab.oldvsnew.experiments.whatisnew.RollingUpgrade;
import kafkalab.oldvsnew.experiments.whatisnew.SharedPartition;
import kafkalab.support.GroupMode;
import kafkalab.support.Lesson;
import kafkalab.support.PlainProgram;
import kafkalab.support.SampleData;
import kafkalab.support.run.LessonCommand;

/** Lesson 05's experiments, in teaching order. */
public final class Experiments {
    private Experiments() {}

    public static Lesson lesson() {
        return new Lesson(
                "05-old-vs-new",
                "Old versus new",
                List.of(
                        program(),
                        // Groups and offsets
                        new Languages(),
                        new Membership(),
                        new Offsets(GroupMode.CLASSIC_EAGER),
                        new OffsetExpiry(),
                        new Storage(),
                        new Threads(),
                        // Leaders
                        new LeaderChange(),
                        new Replicas(),
                        // Moving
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

    public static PlainProgram program() {
        return new PlainProgram(ConsumerMain::consume, lab -> {
            String topic = lab.topic("orders", 1);
            lab.send(SampleData.roundRobin(topic, 1, 3));
            return topic;
        });
    }

    /** With no arguments it runs every experiment in order, and otherwise those that are named. */
    public static void runAndExit(String[] args) {
        System.exit(LessonCommand.run(lesson(), args));
    }
}
