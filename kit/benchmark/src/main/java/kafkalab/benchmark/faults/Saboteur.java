package kafkalab.benchmark.faults;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import kafkalab.benchmark.faults.Scenario.Strike;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.cluster.EmbeddedCluster;
import org.apache.kafka.common.TopicPartitionInfo;

/** Carries out faults. It does not wait for the group to settle after one, so the next often meets a rebalance. */
record Saboteur(Lab lab, EmbeddedCluster cluster, Members members, String group, String topic, String deadLetterTopic) {
    /** Time for the others to work past a frozen member, or to miss a broker. */
    private static final Duration AWAY = Duration.ofMillis(500);

    void carryOut(Strike strike) {
        MemberProcess victim = members.atWork(strike.seat());
        switch (strike.fault()) {
            case KILL -> kill(victim);
            case KILL_IN_REBALANCE -> inRebalance(strike, () -> kill(victim));
            case PAUSE -> whileFrozen(victim, () -> Deadline.pause(Scenario.SESSION.dividedBy(2)));
            case FREEZE -> freezeUntilEvicted(victim);
            case FREEZE_IN_REBALANCE -> inRebalance(strike, () -> freezeUntilEvicted(victim));
            case LEAVE -> whileLeaving(victim, () -> {});
            case STOP_LEADER -> {
                awaitReplicas();
                bounce(partitionsOf(topic).get(strike.partition()).leader().id());
            }
            case STOP_COORDINATOR -> bounce(coordinator());
            case LEAVE_AS_COORDINATOR_STOPS -> {
                int coordinator = coordinator();
                whileLeaving(victim, () -> bounce(coordinator));
            }
        }
    }

    private void kill(MemberProcess victim) {
        victim.kill();
        members.replace(victim);
    }

    private void whileLeaving(MemberProcess leaver, Runnable meanwhile) {
        leaver.startLeaving();
        meanwhile.run();
        leaver.awaitLeft();
        members.replace(leaver);
    }

    private void inRebalance(Strike strike, Runnable fault) {
        whileLeaving(members.atWork(strike.seat() + 1), () -> {});
        Deadline.pause(strike.delay());
        fault.run();
    }

    private void freezeUntilEvicted(MemberProcess victim) {
        whileFrozen(victim, () -> {
            Deadline.pause(Scenario.SESSION);
            members.await("the group to evict " + victim.name, () -> !isInGroup(victim));
            Deadline.pause(AWAY);
        });
    }

    private static void whileFrozen(MemberProcess victim, Runnable meanwhile) {
        victim.freeze();
        meanwhile.run();
        victim.resume();
    }

    private boolean isInGroup(MemberProcess member) {
        return lab.groups().describe(group).members().stream()
                .anyMatch(each -> each.clientId().equals(member.name));
    }

    private int coordinator() {
        awaitReplicas();
        return lab.groups().describe(group).coordinator().id();
    }

    private void bounce(int broker) {
        cluster.stopBroker(broker);
        Deadline.pause(AWAY);
        cluster.restartBroker(broker);
    }

    /** One broker is away at a time, and the last must have caught up: the run tests the members, not replication. */
    private void awaitReplicas() {
        members.await(
                "every replica to be in sync",
                () -> Stream.of(topic, deadLetterTopic, "__consumer_offsets")
                        .flatMap(name -> partitionsOf(name).stream())
                        .allMatch(partition -> partition.isr().size() == Scenario.BROKERS));
    }

    private List<TopicPartitionInfo> partitionsOf(String name) {
        var description = lab.admin().describeTopics(List.of(name)).allTopicNames();
        return Deadline.get("a description of " + name, description.thenApply(all -> all.get(name)))
                .partitions();
    }
}
