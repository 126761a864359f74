package kafkalab.threads.experiments.partitions;

import java.util.ArrayList;
import java.util.Arrays;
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
import kafkalab.threads.experiments.Assignments;
import kafkalab.threads.experiments.SideBySide;
import kafkalab.threads.experiments.WatchedGroup;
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
        private final Map<String, String> config;

        AssignorSetting(String label, GroupMode protocol, Map<String, String> config) {
            this.label = label;
            this.protocol = protocol;
            this.config = config;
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
        List<AssignorSetting> possible = Arrays.stream(AssignorSetting.values())
                .filter(setting -> lab.supports(setting.protocol))
                .toList();
        List<Split> splits = new ArrayList<>();
        for (Layout layout : LAYOUTS) {
            List<String> topics = Stream.generate(() -> lab.topic("orders", layout.partitions()))
                    .limit(layout.topics())
                    .toList();
            splits.addAll(SideBySide.map(possible, setting -> assign(lab, setting, layout, topics)));
        }
        return new Result(splits);
    }

    private static Split assign(Lab lab, AssignorSetting setting, Layout layout, List<String> topics) {
        var settings = lab.consumerSettings()
                .mode(setting.protocol)
                .without(ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG)
                .with(setting.config);
        try (WatchedGroup group = new WatchedGroup(lab, new History(setting.label), settings, topics)) {
            group.join("A", "B", "C");
            String sizes = Assignments.split(
                    group.awaitSettled(layout.topics() * layout.partitions()).values());
            return new Split(setting, layout, group.describe().partitionAssignor(), sizes);
        }
    }

    /** One real assignment, with the assignor's name as the broker reports it. */
    public record Split(AssignorSetting setting, Layout layout, String assignor, String sizes) {}

    /** Every setting on every layout. */
    public record Result(List<Split> splits) implements Observation {
        public List<Split> row(AssignorSetting setting) {
            return splits.stream().filter(split -> split.setting() == setting).toList();
        }

        @Override
        public void narrate(Narrator out) {
            out.line("Partitions per consumer, for topics x partitions:");
            Table table = new Table(
                    line("protocol and setting", "in use", LAYOUTS.stream().map(Layout::toString)));
            for (AssignorSetting setting : AssignorSetting.values()) {
                List<Split> row = row(setting);
                String inUse =
                        row.isEmpty() ? "not on this cluster" : row.get(0).assignor();
                Stream<String> sizes = row.isEmpty()
                        ? LAYOUTS.stream().map(layout -> "")
                        : row.stream().map(Split::sizes);
                table.row((Object[]) line(setting.label, inUse, sizes));
            }
            out.table(table);
            Map<Boolean, List<String>> even = splits.stream()
                    .filter(split -> split.layout().equals(new Layout(3, 1)))
                    .collect(Collectors.partitioningBy(
                            split -> split.sizes().equals("1/1/1"),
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
