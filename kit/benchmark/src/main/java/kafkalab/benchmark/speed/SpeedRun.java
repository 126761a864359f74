package kafkalab.benchmark.speed;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import kafkalab.benchmark.Machine;
import kafkalab.benchmark.speed.contenders.Contender;
import kafkalab.support.Lab;
import kafkalab.support.LabException;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.console.Narrator;
import kafkalab.support.run.Commands;
import kafkalab.support.run.WithHelp;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The speed benchmark. The broker runs in this JVM, and every run of a contender gets a fresh one. */
@Command(
        name = "run speed",
        sortOptions = false,
        description = "Measures the worker pool and its peers. Prints each run to standard error, and the medians"
                + " to standard output as Markdown.")
public final class SpeedRun extends WithHelp implements Callable<Integer> {
    private static final int FIRST_JDK_WITH_VIRTUAL_THREADS = 21;

    /** Lets all the consumers of a contender join before the first gets work. */
    private static final Map<String, String> BROKER = Map.of("group.initial.rebalance.delay.ms", "150");

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "NAME", description = "The sections or scenarios to run. With none, all.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "--contenders",
            split = ",",
            paramLabel = "NAME",
            description = "Only these, of pool, parallel, spring, share, group and loop.")
    private List<Contender> contenders = new ArrayList<>(List.of(Contender.values()));

    @Option(names = "--runs", paramLabel = "N", description = "Runs of each contender. Default 3.")
    private int runs = 3;

    @Option(
            names = "--scale",
            paramLabel = "FACTOR",
            description = "Multiplies the records, except where repeats are counted. Default 1.")
    private double scale = 1;

    @Option(names = "--jvm-flag", paramLabel = "FLAG", description = "A flag for the contenders' JVMs.")
    private List<String> jvmFlags = new ArrayList<>();

    @Option(names = "--chart", paramLabel = "FILE", description = "Draws the throughput section as SVG.")
    private @Nullable Path chart;

    public static void main(String[] args) {
        CommandLine command = new CommandLine(new SpeedRun()).setCaseInsensitiveEnumValuesAllowed(true);
        command.getCommandSpec().usageMessage().footer("%nSections and their scenarios:%n" + catalogue());
        System.exit(Commands.withCalmErrors(command).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        List<Section> sections = chosenSections();
        String caption = "Medians of " + runs + " on " + Machine.describe();
        System.out.println(caption);
        Results results = new Results();
        try (EmbeddedCluster cluster = EmbeddedCluster.start(BROKER);
                Lab lab = new Lab(cluster, Narrator.silent())) {
            Bench bench = new Bench(lab, scale, jvmFlags);
            for (Section section : sections) {
                section.scenarios().forEach(scenario -> measure(bench, section, scenario, results));
                results.tables(section).forEach(System.out::println);
                if (chart != null && isCharted(section)) {
                    Files.writeString(chart, Chart.draw(section, results, caption));
                }
            }
        }
        return 0;
    }

    /** The contenders take turns, and a different one goes first in each round. */
    private void measure(Bench bench, Section section, Scenario scenario, Results results) {
        scenario.warmUp(bench);
        List<Contender> order = new ArrayList<>(section.contenders());
        for (int run = 1; run <= runs; run++) {
            for (Contender contender : order) {
                String title = scenario.name() + ", " + contender.label() + ", run " + run;
                try {
                    Map<Metric, Double> result = scenario.run(bench, contender);
                    results.add(scenario, contender, result);
                    System.err.println(title + ": " + summary(section, result));
                    if (contender == Contender.POOL && result.getOrDefault(Metric.LOST, 0.0) > 0) {
                        throw new LabException("The pool committed records that it never handled.");
                    }
                } catch (LabException e) {
                    throw new LabException(title + " failed: " + e.getMessage(), e);
                }
            }
            Collections.rotate(order, -1);
        }
    }

    private static String summary(Section section, Map<Metric, Double> result) {
        return result.entrySet().stream()
                .filter(entry -> section.metrics().contains(entry.getKey()))
                .sorted(Map.Entry.comparingByKey())
                .map(entry -> entry.getKey().title + " " + entry.getKey().format(entry.getValue()))
                .collect(joining("; "));
    }

    private List<Section> chosenSections() {
        require(runs >= 1, "--runs must be 1 or more.");
        require(scale > 0 && scale <= 100, "--scale must be above 0, and at most 100.");
        for (String name : names) {
            require(
                    Section.all().stream().anyMatch(section -> section.has(name)),
                    "Nothing is called " + name + ". Choose from:\n" + catalogue());
        }
        List<Section> sections = Section.all().stream()
                .map(section -> section.only(names, contenders))
                .filter(section ->
                        !section.scenarios().isEmpty() && !section.contenders().isEmpty())
                .filter(SpeedRun::runsOnThisJdk)
                .toList();
        require(!sections.isEmpty(), "That choice leaves nothing to run.");
        if (chart != null) {
            require(sections.stream().anyMatch(SpeedRun::isCharted), "--chart needs the throughput section.");
            Path folder = chart.toAbsolutePath().getParent();
            require(folder != null && Files.isDirectory(folder), "The folder of " + chart + " does not exist.");
        }
        return sections;
    }

    private static boolean isCharted(Section section) {
        return section.name().equals(Section.throughput().name());
    }

    private static boolean runsOnThisJdk(Section section) {
        boolean runs = Runtime.version().feature() >= FIRST_JDK_WITH_VIRTUAL_THREADS
                || section.scenarios().stream().noneMatch(scenario -> scenario.workload().virtualThreads);
        if (!runs) {
            System.err.println("Skipping " + section.name() + ": it needs JDK 21 or later. Set JAVA_HOME.");
        }
        return runs;
    }

    private static String catalogue() {
        return Section.all().stream()
                .map(section -> "  " + section.name() + ": "
                        + section.scenarios().stream().map(Scenario::name).collect(joining(", ")))
                .collect(joining("\n"));
    }

    private void require(boolean holds, String problem) {
        if (!holds) {
            throw new ParameterException(spec.commandLine(), problem);
        }
    }
}
