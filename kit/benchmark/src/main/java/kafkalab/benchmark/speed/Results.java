package kafkalab.benchmark.speed;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import kafkalab.benchmark.Samples;
import kafkalab.benchmark.speed.contenders.Contender;

/** Every run's measurements, and their summaries as Markdown. For one thread. */
final class Results {
    private record Cell(String scenario, Contender contender, Metric metric) {}

    private final Map<Cell, Samples> cells = new HashMap<>();

    void add(Scenario scenario, Contender contender, Map<Metric, Double> run) {
        run.forEach((metric, value) -> cells.computeIfAbsent(
                        new Cell(scenario.name(), contender, metric), unused -> new Samples())
                .add(value));
    }

    Optional<Double> figure(Scenario scenario, Contender contender, Metric metric) {
        return Optional.ofNullable(cells.get(new Cell(scenario.name(), contender, metric)))
                .map(metric::summarize);
    }

    /** A table for each metric, with a row for each scenario that has it. */
    List<String> tables(Section section) {
        List<String> lines = new ArrayList<>();
        for (Metric metric : section.metrics()) {
            lines.add("");
            lines.add(row(metric.title, section, Contender::label));
            lines.add(row("---", section, contender -> "--:"));
            for (Scenario scenario : section.scenarios()) {
                Function<Contender, Optional<Double>> figure = contender -> figure(scenario, contender, metric);
                if (section.contenders().stream().map(figure).anyMatch(Optional::isPresent)) {
                    lines.add(row(
                            scenario.name(),
                            section,
                            figure.andThen(value -> value.map(metric::format).orElse(""))));
                }
            }
        }
        return lines;
    }

    private static String row(String title, Section section, Function<Contender, String> cell) {
        return section.contenders().stream().map(cell).collect(joining(" | ", "| " + title + " | ", " |"));
    }
}
