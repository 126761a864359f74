package kafkalab.threads.experiments.rebalances;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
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
import kafkalab.threads.experiments.SideBySide;
import kafkalab.threads.experiments.WatchedGroup;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.TopicPartition;

/** Changes a busy group in three ways under each kind of rebalance, and counts what the other members give up. */
public final class RebalanceCost implements Experiment<RebalanceCost.Result> {
    private static final int PARTITIONS = 6;
    private static final int RECORDS = 120;
    private static final Duration USUAL_RECORD = Duration.ofMillis(20);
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
        return "A and a slow B read six partitions. What do they give up when C joins, or restarts?";
    }

    @Override
    public Result run(Lab lab) {
        List<GroupMode> modes =
                Arrays.stream(GroupMode.values()).filter(lab::supports).toList();
        List<Cost> costs = new ArrayList<>();
        for (Change change : Change.values()) {
            costs.addAll(SideBySide.map(modes, mode -> measure(lab, mode, change)));
        }
        return new Result(costs);
    }

    private static Cost measure(Lab lab, GroupMode mode, Change change) {
        String topic = lab.topic("orders", PARTITIONS);
        var settings = lab.consumerSettings().mode(mode).with(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1);
        Map<String, String> identity =
                change == Change.RESTARTS_STATIC ? Map.of(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, "c") : Map.of();
        History history = new History(change.label + " (" + mode + ")");
        CountDownLatch busy = new CountDownLatch(1);
        AtomicBoolean measuring = new AtomicBoolean(true);
        try (WatchedGroup group = new WatchedGroup(lab, history, settings, List.of(topic))) {
            Runnable startC = () -> group.join("C", identity, record -> Deadline.pause(USUAL_RECORD));
            group.join("A", Map.of(), record -> Deadline.pause(USUAL_RECORD));
            // A member takes part in a rebalance only between batches, so the slowest sets the pace.
            group.join("B", Map.of(), record -> {
                busy.countDown();
                Deadline.pause(measuring.get() ? SLOW_RECORD : Duration.ZERO);
            });
            if (change != Change.JOINS) {
                startC.run();
            }
            group.awaitSettled(PARTITIONS);
            lab.send(SampleData.roundRobin(topic, PARTITIONS, RECORDS), history);
            Deadline.await("B to start on a record", busy);

            long from = System.nanoTime();
            if (change != Change.JOINS) {
                group.stop("C");
            }
            if (change == Change.RESTARTS) {
                group.awaitSettled(PARTITIONS); // A real restart is slow enough for the group to close the gap.
            }
            startC.run();
            group.awaitSettled(PARTITIONS);
            Deadline.pause(Duration.ofMillis(80)); // Gives the new assignment some width in the picture.
            Cost cost = new Cost(mode, change, lab.report(since(from, history)));
            measuring.set(false);
            group.awaitFinished(RECORDS);
            return cost;
        }
    }

    /** The history from that moment on. It opens with who owned what, and leaves out how the group formed. */
    private static History since(long from, History history) {
        Map<TopicPartition, Event> owners = new HashMap<>();
        // The checker judges the whole run, since a part would seem to leave records out.
        History later = new History(history.title(), part -> history.check());
        for (Event event : history.events()) {
            if (event.nanos() - from > 0) {
                later.add(event);
            } else if (event.kind() == Event.Kind.ASSIGNED) {
                owners.put(
                        event.partition(),
                        new Event(
                                from,
                                event.kind(),
                                event.member(),
                                event.thread(),
                                event.partition(),
                                event.offset(),
                                null));
            }
        }
        owners.values().forEach(later::add);
        return later;
    }

    /** What A and B lost by one change. */
    public record Cost(GroupMode mode, Change change, History history) {
        /** One for each time that either had to give up a partition. */
        public List<Gap> gaps() {
            return history.events(Event.Kind.REVOKED).stream()
                    .filter(revoked -> !revoked.member().equals("C"))
                    .map(revoked -> new Gap(revoked, nextAssignment(revoked)))
                    .toList();
        }

        public int taken() {
            return gaps().size();
        }

        private Event nextAssignment(Event revoked) {
            return history.events(Event.Kind.ASSIGNED).stream()
                    .filter(event ->
                            event.partition().equals(revoked.partition()) && event.nanos() - revoked.nanos() >= 0)
                    .findFirst()
                    .orElseThrow();
        }

        private String describe(boolean moved) {
            List<Gap> gaps = gaps().stream().filter(gap -> gap.moved() == moved).toList();
            long millis = gaps.stream().mapToLong(Gap::millis).sum();
            return gaps.isEmpty() ? "0" : gaps.size() + " (" + millis + " ms)";
        }
    }

    /** A time in which a partition had no owner. */
    public record Gap(Event revoked, Event assigned) {
        public boolean moved() {
            return !revoked.member().equals(assigned.member());
        }

        long millis() {
            return Duration.ofNanos(assigned.nanos() - revoked.nanos()).toMillis();
        }
    }

    /** The cost of each change in each mode. */
    public record Result(List<Cost> costs) implements Observation {
        public List<Cost> of(Change change) {
            return costs.stream().filter(cost -> cost.change() == change).toList();
        }

        @Override
        public void narrate(Narrator out) {
            out.line("Partitions taken from A and B, and in brackets their time with no reader, summed:");
            Table table = new Table("change", "rebalance", "taken and moved", "taken and given back");
            costs.forEach(
                    cost -> table.row(cost.change().label, cost.mode(), cost.describe(true), cost.describe(false)));
            out.table(table);
            List<Cost> joins = of(Change.JOINS);
            if (joins.size() < GroupMode.values().length) {
                out.line("KIP-848 is left out: this cluster does not have it.");
            }
            for (Cost join : List.of(joins.get(0), joins.get(joins.size() - 1))) {
                out.blank();
                out.line("C joins, %s:", join.mode());
                out.owners(join.history());
            }
            out.answer(
                    "Partitions taken by a join: %s. By the static restarts: %d.",
                    joins.stream()
                            .map(join -> join.taken() + " under " + join.mode())
                            .collect(Collectors.joining(", ")),
                    of(Change.RESTARTS_STATIC).stream().mapToInt(Cost::taken).sum());
        }
    }
}
