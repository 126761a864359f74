package kafkalab.subscribe.experiments;

import java.util.List;
import kafkalab.subscribe.ConsumerMain;
import kafkalab.subscribe.experiments.assigning.AssignAgain;
import kafkalab.subscribe.experiments.assigning.NoFailover;
import kafkalab.subscribe.experiments.assigning.Seek;
import kafkalab.subscribe.experiments.assigning.Standalone;
import kafkalab.subscribe.experiments.commits.AsyncCommit;
import kafkalab.subscribe.experiments.commits.AutoCommit;
import kafkalab.subscribe.experiments.commits.SyncCommit;
import kafkalab.subscribe.experiments.model.Backlog;
import kafkalab.subscribe.experiments.model.LateSubscriber;
import kafkalab.subscribe.experiments.model.PartitionLog;
import kafkalab.subscribe.experiments.model.Pull;
import kafkalab.subscribe.experiments.model.QueueOrBroadcast;
import kafkalab.subscribe.experiments.model.Retention;
import kafkalab.subscribe.experiments.modes.MixedModes;
import kafkalab.subscribe.experiments.modes.SharedGroupId;
import kafkalab.subscribe.experiments.modes.Unsubscribe;
import kafkalab.subscribe.experiments.rebalances.Handover;
import kafkalab.subscribe.experiments.rebalances.Rebalance;
import kafkalab.subscribe.experiments.subscribing.BrokerPattern;
import kafkalab.subscribe.experiments.subscribing.NewTopics;
import kafkalab.subscribe.experiments.subscribing.SubscribeList;
import kafkalab.subscribe.experiments.subscribing.SubscribePattern;
import kafkalab.support.GroupMode;
import kafkalab.support.Lesson;
import kafkalab.support.PlainProgram;
import kafkalab.support.SampleData;
import kafkalab.support.run.LessonCommand;

/** Lesson 02's experiments, in teaching order. */
public final class Experiments {
    /** Kafka's default. Change it to see the same experiments under another protocol. */
    private static final GroupMode MODE = GroupMode.CLASSIC_EAGER;

    private Experiments() {}

    public static Lesson lesson() {
        return new Lesson(
                "02-subscribe-assign",
                "Subscribe and assign",
                List.of(
                        program(),
                        // The model
                        new PartitionLog(MODE),
                        new Pull(MODE),
                        new QueueOrBroadcast(MODE),
                        new Backlog(MODE),
                        new LateSubscriber(MODE),
                        new Retention(MODE),
                        // subscribe
                        new SubscribeList(MODE),
                        new SubscribePattern(MODE),
                        new NewTopics(MODE),
                        new BrokerPattern(),
                        // assign
                        new Standalone(MODE),
                        new AssignAgain(MODE),
                        new Seek(MODE),
                        new NoFailover(MODE),
                        // One mode at a time
                        new Unsubscribe(MODE),
                        new MixedModes(MODE),
                        new SharedGroupId(MODE),
                        // Rebalances
                        new Rebalance(GroupMode.CLASSIC_EAGER),
                        new Rebalance(GroupMode.KIP_848),
                        new Handover(MODE),
                        // Commits
                        new AutoCommit(MODE),
                        new SyncCommit(MODE),
                        new AsyncCommit(MODE)));
    }

    public static PlainProgram program() {
        return new PlainProgram(ConsumerMain::consume, lab -> {
            String topic = lab.topic("orders", 2);
            lab.send(SampleData.roundRobin(topic, 2, 6));
            return topic;
        });
    }

    /** With no arguments it runs every experiment in order, and otherwise those that are named. */
    public static void runAndExit(String[] args) {
        System.exit(LessonCommand.run(lesson(), args));
    }
}
