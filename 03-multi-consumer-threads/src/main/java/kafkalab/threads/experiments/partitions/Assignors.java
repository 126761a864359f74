package kafkalab.threads.experiments.partitions;

import kafkalab.threads.experiments.Assignments;
import kafkalab.threads.experiments.Settings;
import kafkalab.threads.experiments.WatchedGroup;
import kafkalab.threads.experiments.SideBySide;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.history.History;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.RoundRobinAssignor;
import org.jspecify.annotations.Nullable;

/** Has each assignor share out four sets of topics among three consumers. */
public final class Assignors implements Experiment<Assignors.Result> {
    /** A way to choose an assignor. */
    public enum AssignorSetting {
        CLASSIC_DEFAULT("classic, nothing set", GroupMode.CLASSIC_EAGER, Map.of()),
        ROUND_ROBIN("classic, RoundRobin", GroupMode.CLASSIC_EAGER, classic(RoundRobinAssignor.class)),
        COOPERATIVE_STICKY(
                "classic, CooperativeSticky", GroupMode.CLASSIC_EAGER, classic(CooperativeStickyAssignor.class)),
        KIP_848_DEFAULT("KIP-848, nothing set", GroupMode.KIP_848, Map.of()),
        KIP_848_RANGE(
                "KIP-848, range", GroupMode.KIP_848, Map.of(ConsumerConfig.GROUP_REMOTE_ASSIGNOR_CONFIG, "range"));

        private final String label;
        private final GroupMode protocol;

        @SuppressWarnings("ImmutableEnumChecker") // Map.of makes maps that cannot change.
        private final Map<String, String> settings;

        AssignorSetting(String label, GroupMode protocol, Map<String, String> settings) {
            this.label = label;
            this.protocol = protocol;
            this.settings = settings;
        }

        private static Map<String, String> classic(Class<?> assignor) {
            return Map.of(ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG, assignor.getName());
        }
    }

    /** Some topics, each with the same number of partitions. */
    public record Layout(int topics, int partitions) {
        @Override
        public String toString() {
            return topics + " x " + partitions;
        }
    }

    private static final List<Layout> LAYOUTS =
            List.of(new Layout(1, 10), new Layout(1, 2), new Layout(3, 1), new Layout(3, 2));

    @Override
    public String name() {
        return "assignors";
    }

    @Override
    public String question() {
        return "Three consumers read three topics of one partition each. Does each get one?";
    }

    @Override
    public Result run(Lab lab) {
        List<Split> cells = new ArrayList<>();
        for (Layout layout : LAYOUTS) {
            List<String> topics = Stream.generate(() -> lab.topic("orders", layout.partitions()))
                    .limit(layout.topics())
                    .toList();
            cells.addAll(SideBySide.map(List.of(AssignorSetting.values()), choice -> assign(lab, choice, layout, topics)));
        }
        return new Result(cells);
    }

    private static Split assign(Lab lab, AssignorSetting choice, Layout layout, List<String> topics) {
        Map<String, Object> config = Settings.newGroup(lab, choice.protocol);
        config.remove(ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG);
        config.putAll(choice.settings);
        try (WatchedGroup group = new WatchedGroup(lab, new History(choice.label), config, topics)) {
            group.join("A", "B", "C");
            String split = Assignments.split(
                    group.awaitSettled(layout.topics() * layout.partitions()).values());
            return new Split(choice, layout, group.describe().partitionAssignor(), split);
        }
    }

    /** One real assignment, with the assignor's name as the broker reports it. */
    public record Split(AssignorSetting choice, Layout layout, String assignor, String split) {}

    /** Every choice on every layout. */
    public record Result(List<Split> cells) implements Observation {
        public List<Split> row(AssignorSetting choice) {
            return cells.stream().filter(cell -> cell.choice() == choice).toList();
        }

        @Override
        public void narrate(Narrator out) {
            out.line("Partitions per consumer, for topics x partitions:");
            Table table = new Table(
                    line("protocol and setting", "in use", LAYOUTS.stream().map(Layout::toString)));
            for (AssignorSetting choice : AssignorSetting.values()) {
                table.row((Object[]) line(
                        choice.label,
                        row(choice).get(0).assignor(),
                        row(choice).stream().map(Split::split)));
            }
            out.table(table);
            Map<Boolean, List<String>> even = cells.stream()
                    .filter(cell -> cell.layout().equals(new Layout(3, 1)))
                    .collect(Collectors.partitioningBy(
                            cell -> cell.split().equals("1/1/1"),
                            Collectors.mapping(Split::assignor, Collectors.toList())));
            out.answer("Yes with %s. No with %s.", names(even.get(true)), names(even.get(false)));
        }

        private static String names(@Nullable List<String> assignors) {
            return assignors == null || assignors.isEmpty()
                    ? "none"
                    : assignors.stream().distinct().collect(Collectors.joining(", "));
        }

        private static String[] line(String first, String second, Stream<String> rest) {
            return Stream.concat(Stream.of(first, second), rest).toArray(String[]::new);
        }
    }
}
