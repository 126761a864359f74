package kafkalab.trial.faults;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.LabException;
import kafkalab.support.cluster.EmbeddedCluster;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** What can happen to the lab's own brokers, topics and groups. Each call returns when its fault is over. */
public record KafkaFaults(Lab lab, EmbeddedCluster cluster) {
    /** A clean stop, as for an upgrade. */
    public void restartBroker(int broker, Runnable whileItIsDown) {
        cluster.stopBroker(broker);
        whileItIsDown.run();
        cluster.restartBroker(broker);
    }

    /** SIGKILL, on a cluster from {@link EmbeddedCluster#startKillable}. The broker then recovers its logs. */
    public void killAndRestartBroker(int broker, Runnable whileItIsDown) {
        cluster.killBroker(broker);
        whileItIsDown.run();
        cluster.restartBroker(broker);
    }

    /** The same name, but a new topic id and empty logs. */
    public void createAgain(String topic, int partitions, Map<String, String> settings) {
        Deadline.get(
                "topic " + topic + " to be deleted",
                lab.admin().deleteTopics(List.of(topic)).all());
        lab.topics().create(topic, partitions, settings);
        Deadline.until("every broker to serve the new " + topic, () -> isEmpty(topic, partitions));
    }

    private boolean isEmpty(String topic, int partitions) {
        try {
            return lab.topics().endOffsets(topic, partitions).values().stream().allMatch(end -> end == 0);
        } catch (UnknownTopicOrPartitionException hasHeardOnlyOfTheDeletion) {
            return false;
        }
    }

    public void growTo(String topic, int partitions) {
        Deadline.get(
                "topic " + topic + " to grow",
                lab.admin()
                        .createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions)))
                        .all());
        lab.topics().awaitReady(topic, partitions);
    }

    /** Does at once what the end of their sessions would do, which by default takes 45 s. A live member rejoins. */
    public void evictEveryMember(String group) {
        Deadline.until("the members of group " + group + " to be evicted", () -> tryToEvict(group));
    }

    /**
     * The admin client asks for a KIP-848 group, and then for a classic one. If the first KIP-848 member joins between
     * the two, it finds neither.
     */
    public Collection<MemberDescription> membersOf(String group) {
        for (Deadline deadline = Deadline.waitingFor("a description of group " + group); ; deadline.check()) {
            try {
                return lab.groups().describe(group).members();
            } catch (GroupIdNotFoundException changedItsProtocol) {
                Deadline.pause(Duration.ofMillis(10));
            }
        }
    }

    private boolean tryToEvict(String group) {
        if (membersOf(group).isEmpty()) {
            return true;
        }
        try {
            lab.groups().removeMembers(group);
            return true;
        } catch (KafkaException e) {
            // A member that leaves in the middle of the call fails it, and so does a change of protocol.
            Throwable cause = LabException.rootCause(e);
            if (cause instanceof UnknownMemberIdException || cause instanceof GroupIdNotFoundException) {
                return false;
            }
            throw e;
        } catch (IllegalArgumentException allHaveLeft) {
            return false;
        }
    }
}
