package kafkalab.threads.experiments.scaling;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import javax.management.JMException;
import javax.management.ObjectName;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.LabException;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.threads.ConsumerGroup;
import kafkalab.threads.experiments.SideBySide;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** Counts the connections and requests of groups that have nothing to read, from the consumers' own metrics. */
public final class BrokerLoad implements Experiment<BrokerLoad.Result> {
    private static final int PARTITIONS = 4;
    private static final Duration WINDOW = Duration.ofMillis(1_500);
    private static final Metric CONNECTIONS = new Metric("consumer-metrics", "connection-count");
    private static final Metric FETCHES = new Metric("consumer-fetch-manager-metrics", "fetch-total");
    private static final Metric HEARTBEATS = new Metric("consumer-coordinator-metrics", "heartbeat-total");

    @Override
    public String name() {
        return "broker-load";
    }

    @Override
    public String question() {
        return "A topic of four partitions is empty. What do 1, 4 and 8 threads cost the broker?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("empty", PARTITIONS);
        return new Result(SideBySide.map(List.of(1, 4, 8), threads -> measure(lab, topic, threads)));
    }

    private static Load measure(Lab lab, String topic, int threads) {
        String id = lab.group("threads");
        Map<String, Object> config = lab.consumerSettings()
                .mode(GroupMode.CLASSIC_EAGER)
                .group(id)
                .without(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG)
                .toMap();
        try (ConsumerGroup group = ConsumerGroup.start(threads, config, List.of(topic), record -> {})) {
            lab.groups().awaitSettled(id, threads, PARTITIONS);
            Collection<MemberDescription> members = lab.groups().describe(id).members();
            List<MemberDescription> owners =
                    members.stream().filter(BrokerLoad::hasPartitions).toList();
            // A member opens its last connection when it first fetches.
            Deadline.until("each owner to fetch", () -> !read(owners, FETCHES).contains(0));
            int fetches = sum(read(members, FETCHES));
            int heartbeats = sum(read(members, HEARTBEATS));
            long start = System.nanoTime();
            Deadline.pause(WINDOW);
            double seconds = (System.nanoTime() - start) / 1e9;
            return new Load(
                    read(owners, CONNECTIONS),
                    read(
                            members.stream()
                                    .filter(member -> !hasPartitions(member))
                                    .toList(),
                            CONNECTIONS),
                    (sum(read(members, FETCHES)) - fetches) / seconds,
                    (sum(read(members, HEARTBEATS)) - heartbeats) / seconds);
        }
    }

    private static boolean hasPartitions(MemberDescription member) {
        return !member.assignment().topicPartitions().isEmpty();
    }

    private static int sum(List<Integer> counts) {
        return counts.stream().mapToInt(Integer::intValue).sum();
    }

    private static List<Integer> read(Collection<MemberDescription> members, Metric metric) {
        return members.stream().map(member -> metric.of(member.clientId())).toList();
    }

    /** Read through JMX, as a monitoring agent does: the consumers themselves belong to their threads. */
    private record Metric(String type, String name) {
        int of(String clientId) {
            String bean = "kafka.consumer:type=" + type + ",client-id=" + clientId;
            try {
                return ((Double) ManagementFactory.getPlatformMBeanServer().getAttribute(new ObjectName(bean), name))
                        .intValue();
            } catch (JMException e) {
                throw new LabException("Cannot read " + name + " of " + bean + " through JMX.", e);
            }
        }
    }

    /** The open connections of each consumer with a partition and of each without, and the group's requests a second. */
    public record Load(List<Integer> ofOwners, List<Integer> ofTheIdle, double fetches, double heartbeats) {
        public int threads() {
            return ofOwners.size() + ofTheIdle.size();
        }

        public int connections() {
            return sum(ofOwners) + sum(ofTheIdle);
        }
    }

    /** The groups, smallest first. */
    public record Result(List<Load> loads) implements Observation {
        @Override
        public void narrate(Narrator out) {
            Table table = new Table(
                    "threads", "connections", "fetches/s", "heartbeats/s (one each 100 ms here, 3 s by default)");
            loads.forEach(load -> table.row(
                    load.threads(), load.connections(), Math.round(load.fetches()), Math.round(load.heartbeats())));
            out.table(table);
            Load most = loads.get(loads.size() - 1);
            out.answer(
                    "%d consumers hold %d connections, against %d for one, with no record to read.",
                    most.threads(), most.connections(), loads.get(0).connections());
        }
    }
}
