package kafkalab.benchmark.faults;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import kafkalab.benchmark.faults.Scenario.Strike;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.trial.faults.KafkaFaults;
import org.apache.kafka.common.TopicPartitionInfo;

/** Carries out faults. It does not wait for the group to settle after one, so the next often meets a rebalance. */
final class Saboteur {
    /** Time for the others to work past a frozen member, or to miss a broker. */
    private static final Duration AWAY = Duration.ofMillis(500);

    /** Ten times as long as a record's retries take. */
    private static final Duration OUTAGE = Duration.ofSeconds(3);

    /** A third goes to the member that is to be cut off, which at its slow pace needs several sessions for them. */
    private static final int BACKLOG = 4_500;

    private final KafkaFaults kafka;
    private final Lab lab;
    private final Members members;
    private final LiveProducer producer;
    private final Names names;
    private final List<CutOff> cutOffs = new ArrayList<>();

    Saboteur(KafkaFaults kafka, Members members, LiveProducer producer, Names names) {
        this.kafka = kafka;
        this.lab = kafka.lab();
        this.members = members;
        this.producer = producer;
        this.names = names;
    }

    List<CutOff> cutOffs() {
        return List.copyOf(cutOffs);
    }

    void carryOut(Strike strike) {
        MemberProcess victim = members.atWork(strike.seat());
        switch (strike.fault()) {
            case KILL -> kill(victim);
            case KILL_IN_REBALANCE -> inRebalance(strike, () -> kill(victim));
            case PAUSE -> victim.whileFrozen(() -> Deadline.pause(Scenario.SESSION.dividedBy(2)));
            case FREEZE -> freezeUntilEvicted(victim);
            case FREEZE_IN_REBALANCE -> inRebalance(strike, () -> freezeUntilEvicted(victim));
            case LEAVE -> whileLeaving(victim, () -> {});
            case STOP_LEADER -> bounce(leader(strike));
            case STOP_COORDINATOR -> bounce(coordinator());
            case LEAVE_AS_COORDINATOR_STOPS -> {
                int coordinator = coordinator();
                whileLeaving(victim, () -> bounce(coordinator));
            }
            case KILL_BROKER ->
                kafka.killAndRestartBroker(
                        strike.partition() % 2 == 0 ? coordinator() : leader(strike), () -> Deadline.pause(AWAY));
            case SILENCE -> cutOff(victim);
            case OUTAGE -> outage();
        }
    }

    private void kill(MemberProcess victim) {
        victim.kill();
        members.replace(victim);
    }

    private void whileLeaving(MemberProcess leaver, Runnable meanwhile) {
        leaver.tell(Instruction.LEAVE);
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
        victim.whileFrozen(() -> {
            awaitEviction(victim);
            Deadline.pause(AWAY);
        });
    }

    private void cutOff(MemberProcess victim) {
        members.awaitSettled(Scenario.MEMBERS);
        victim.tell(Instruction.WORK_SLOWLY);
        producer.raiseQuotaTo(producer.written() + BACKLOG);
        members.await("the producer to send a backlog", producer::hasMetQuota);
        cutOffs.add(victim.whileCutOff(() -> {
            awaitEviction(victim);
            members.awaitSettled(Scenario.MEMBERS - 1);
            Deadline.pause(AWAY.multipliedBy(2));
        }));
        victim.tell(Instruction.WORK_AS_USUAL);
    }

    private void outage() {
        members.tellAll(Instruction.FAIL_EVERY_RECORD);
        Deadline.pause(OUTAGE);
        members.tellAll(Instruction.WORK_AS_USUAL);
    }

    private void awaitEviction(MemberProcess victim) {
        Deadline.pause(Scenario.SESSION);
        members.await("the group to evict " + victim.name, () -> !isInGroup(victim));
    }

    private boolean isInGroup(MemberProcess member) {
        return lab.groups().describe(names.group()).members().stream()
                .anyMatch(each -> each.clientId().equals(member.name));
    }

    private int coordinator() {
        awaitReplicas();
        return lab.groups().describe(names.group()).coordinator().id();
    }

    private int leader(Strike strike) {
        awaitReplicas();
        return partitionsOf(names.topic()).get(strike.partition()).leader().id();
    }

    private void bounce(int broker) {
        kafka.restartBroker(broker, () -> Deadline.pause(AWAY));
    }

    /** One broker is away at a time, and the last must have caught up: the run tests the members, not replication. */
    private void awaitReplicas() {
        members.await(
                "every replica to be in sync",
                () -> Stream.of(names.topic(), names.deadLetterTopic(), "__consumer_offsets")
                        .flatMap(name -> partitionsOf(name).stream())
                        .allMatch(partition -> partition.isr().size() == Scenario.BROKERS));
    }

    private List<TopicPartitionInfo> partitionsOf(String name) {
        var description = lab.admin().describeTopics(List.of(name)).allTopicNames();
        return Deadline.get("a description of " + name, description.thenApply(all -> all.get(name)))
                .partitions();
    }
}
