package kafkalab.subscribe;

import java.util.List;
import kafkalab.subscribe.experiments.AssignAgain;
import kafkalab.subscribe.experiments.AsyncCommit;
import kafkalab.subscribe.experiments.AutoCommit;
import kafkalab.subscribe.experiments.Backlog;
import kafkalab.subscribe.experiments.BrokerPattern;
import kafkalab.subscribe.experiments.Handover;
import kafkalab.subscribe.experiments.LateSubscriber;
import kafkalab.subscribe.experiments.MixedModes;
import kafkalab.subscribe.experiments.NewTopics;
import kafkalab.subscribe.experiments.NoFailover;
import kafkalab.subscribe.experiments.PartitionLog;
import kafkalab.subscribe.experiments.Pull;
import kafkalab.subscribe.experiments.QueueOrBroadcast;
import kafkalab.subscribe.experiments.Rebalance;
import kafkalab.subscribe.experiments.Retention;
import kafkalab.subscribe.experiments.Seek;
import kafkalab.subscribe.experiments.SharedGroupId;
import kafkalab.subscribe.experiments.Standalone;
import kafkalab.subscribe.experiments.SubscribeList;
import kafkalab.subscribe.experiments.SubscribePattern;
import kafkalab.subscribe.experiments.SyncCommit;
import kafkalab.subscribe.experiments.Unsubscribe;
import kafkalab.support.GroupMode;
import kafkalab.support.Lesson;
import kafkalab.support.run.LessonCommand;

/** Lesson 02. Run it with no arguments for every experiment in order, or with the names of those you want. */
public final class ConsumerMain {
    /** Kafka's default. Change it to see the same experiments under another protocol. */
    private static final GroupMode MODE = GroupMode.CLASSIC_EAGER;

    private ConsumerMain() {}

    public static Lesson lesson() {
        return new Lesson(
                "02-subscribe-assign",
                "Subscribe and assign",
                List.of(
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
                        new SkippedOnOldBrokers<>(new BrokerPattern()),
                        // assign
                        new Standalone(MODE),
                        new AssignAgain(MODE),
                        new Seek(MODE),
                        new NoFailover(MODE),
                        // One mode at a time
                        new Unsubscribe(MODE),
                        new MixedModes(MODE),
                        new SharedGroupId(MODE),
                        // Rebalances and commits
                        new Rebalance(GroupMode.CLASSIC_EAGER),
                        new SkippedOnOldBrokers<>(new Rebalance(GroupMode.KIP_848)),
                        new Handover(MODE),
                        new AutoCommit(MODE),
                        new SyncCommit(MODE),
                        new AsyncCommit(MODE)));
    }

    public static void main(String[] args) {
        System.exit(LessonCommand.run(lesson(), args));
    }
}
