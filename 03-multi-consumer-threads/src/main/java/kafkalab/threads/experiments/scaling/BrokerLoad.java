package kafkalab.threads.experiments.scaling;

import kafkalab.threads.experiments.Settings;
import kafkalab.threads.ConsumerGroup;
import kafkalab.threads.experiments.SideBySide;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** Counts the connections and requests of groups that have nothing to read, from the consumers' own metrics. */
public final class BrokerLoad implements Experiment<BrokerLoad.Result> {
    private static final int PARTITIONS = 4;
    private static final Duration WINDOW = Duration.ofMillis(1_500);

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
        Map<String, Object> config = Settings.newGroup(lab, GroupMode.CLASSIC_EAGER);
        config.remove(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG);
        Metrics metrics = new Metrics(Settings.groupId(config), threads);
        try (ConsumerGroup group = ConsumerGroup.start(threads, config, List.of(topic), record -> {})) {
            lab.groups().awaitSettled(Settings.groupId(config), threads, PARTITIONS);
            double fetches = metrics.fetches();
            double heartbeats = metrics.heartbeats();
            long start = System.nanoTime();
            Deadline.pause(WINDOW);
            // On a stalled machine the window may hold no request at all.
            Deadline.until(
                    "a fetch and a heartbeat", () -> metrics.fetches() > fetches && metrics.heartbeats() > heartbeats);
            double seconds = (System.nanoTime() - start) / 1e9;
            return new Load(
                    threads,
                    (int) metrics.connections(),
                    (metrics.fetches() - fetches) / seconds,
                    (metrics.heartbeats() - heartbeats) / seconds);
        }
    }

    /** Reads through JMX, as a monitoring agent does: the consumers themselves belong to their threads. */
    private record Metrics(String group, int threads) {
        double connections() {
            return sum("consumer-metrics", "connection-count");
        }

        double fetches() {
            return sum("consumer-fetch-manager-metrics", "fetch-total");
        }

        double heartbeats() {
            return sum("consumer-coordinator-metrics", "heartbeat-total");
        }

        private double sum(String type, String metric) {
            return IntStream.rangeClosed(1, threads)
                    .mapToDouble(member ->
                            read("kafka.consumer:type=" + type + ",client-id=" + group + "-" + member, metric))
                    .sum();
        }

        private static double read(String bean, String metric) {
            try {
                return (Double) ManagementFactory.getPlatformMBeanServer().getAttribute(new ObjectName(bean), metric);
            } catch (JMException e) {
                throw new LabException("Cannot read " + metric + " of " + bean + " through JMX.", e);
            }
        }
    }

    /** One group's open connections, and its requests a second. */
    public record Load(int threads, int connections, double fetches, double heartbeats) {}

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
                    "%d threads hold %d connections, against %d for one, with no record to read.",
                    most.threads(), most.connections(), loads.get(0).connections());
        }
    }
}
