package kafkalab.threads.experiments;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** Changes a busy group in three ways under each kind of rebalance, and counts what the other members give up. */
public final class RebalanceCost implements Experiment<RebalanceCost.Result> {
    private static final int PARTITIONS = 6;
    private static final Duration SLOW_RECORD = Duration.ofMillis(400);

    /** What happens to member C. A and B only want to carry on. */
    public enum Change {
        JOINS("C joins"),
        RESTARTS("C restarts"),
        RESTARTS_STATIC("static C restarts");

        private final String label;

        Change(String label) {
            this.label = label;
        }
    }

    @Override
    public String name() {
        return "rebalance-cost";
    }

    @Override
    public String question() {
        return "A and B read six partitions. What do they give up when C joins, or restarts?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("orders", PARTITIONS);
        lab.send(SampleData.dealt(topic, PARTITIONS, 3_000));
        List<Cost> costs = new ArrayList<>();
        Parallel.map(
                        List.of(GroupMode.values()),
                        mode -> Parallel.map(List.of(Change.values()), change -> measure(lab, topic, mode, change)))
                .forEach(costs::addAll);
        return new Result(costs);
    }

    private static Cost measure(Lab lab, String topic, GroupMode mode, Change change) {
        Map<String, Object> config = Settings.newGroup(lab, mode);
        config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1);
        Map<String, String> identity =
                change == Change.RESTARTS_STATIC ? Map.of(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, "c") : Map.of();
        History history = change == Change.JOINS ? lab.history(mode + ": " + change.label) : new History(change.label);
        try (WatchedGroup group = new WatchedGroup(lab, history, config, List.of(topic))) {
            Runnable startC = () -> group.join("C", identity, record -> Deadline.pause(Duration.ofMillis(20)));
            group.join("A", Map.of(), record -> Deadline.pause(Duration.ofMillis(20)));
            // A member takes part in a rebalance only between batches, so the slowest sets the pace.
            group.join("B", Map.of(), record -> Deadline.pause(SLOW_RECORD));
            if (change != Change.JOINS) {
                startC.run();
            }
            group.awaitSettled(PARTITIONS);

            long from = System.nanoTime();
            if (change != Change.JOINS) {
                group.stop("C");
            }
            if (change == Change.RESTARTS) {
                group.awaitSettled(PARTITIONS); // A real restart is slow enough for the group to close the gap.
            }
            startC.run();
            group.awaitSettled(PARTITIONS);
            return Cost.since(from, mode, change, history.snapshot());
        }
    }

    /**
     * What A and B lost by one change.
     *
     * @param taken how often either had to give up a partition
     * @param unread from each of those to the partition's next assignment, summed
     */
    public record Cost(GroupMode mode, Change change, int taken, Duration unread, History history) {
        static Cost since(long from, GroupMode mode, Change change, History history) {
            List<Event> assignments = history.events(Event.Kind.ASSIGNED);
            List<Event> taken = history.events(Event.Kind.REVOKED).stream()
                    .filter(event -> event.nanos() - from > 0 && !event.member().equals("C"))
                    .toList();
            long unread = taken.stream()
                    .mapToLong(revoked -> nanosToNextOwner(revoked, assignments))
                    .sum();
            return new Cost(mode, change, taken.size(), Duration.ofNanos(unread), history);
        }

        private static long nanosToNextOwner(Event revoked, List<Event> assignments) {
            return assignments.stream()
                    .filter(event -> event.partition().equals(revoked.partition()))
                    .mapToLong(event -> event.nanos() - revoked.nanos())
                    .filter(nanos -> nanos >= 0)
                    .findFirst()
                    .orElseThrow();
        }
    }

    /** The cost of each change in each mode. */
    public record Result(List<Cost> costs) implements Observation {
        public Cost of(GroupMode mode, Change change) {
            return costs.stream()
                    .filter(cost -> cost.mode() == mode && cost.change() == change)
                    .findFirst()
                    .orElseThrow();
        }

        @Override
        public void narrate(Narrator out) {
            Table table =
                    new Table("change", "rebalance", "partitions taken from A and B", "their time unread, summed");
            for (Change change : Change.values()) {
                for (GroupMode mode : GroupMode.values()) {
                    table.row(
                            change.label,
                            mode,
                            of(mode, change).taken(),
                            of(mode, change).unread().toMillis() + " ms");
                }
            }
            out.table(table);
            for (GroupMode mode : List.of(GroupMode.CLASSIC_EAGER, GroupMode.KIP_848)) {
                out.blank();
                out.line("C joins, %s:", mode);
                out.owners(of(mode, Change.JOINS).history());
            }
            out.answer(
                    "A join took %d partitions under eager, %d under cooperative and %d under KIP-848. The three static restarts took %d.",
                    of(GroupMode.CLASSIC_EAGER, Change.JOINS).taken(),
                    of(GroupMode.CLASSIC_COOPERATIVE, Change.JOINS).taken(),
                    of(GroupMode.KIP_848, Change.JOINS).taken(),
                    costs.stream()
                            .filter(cost -> cost.change() == Change.RESTARTS_STATIC)
                            .mapToInt(Cost::taken)
                            .sum());
        }
    }
}
