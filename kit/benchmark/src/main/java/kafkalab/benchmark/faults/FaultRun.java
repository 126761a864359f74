package kafkalab.benchmark.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import kafkalab.pool.experiments.steps.Step;
import kafkalab.support.GroupMode;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.console.Terminal;
import kafkalab.support.history.History;
import kafkalab.support.history.Problem;
import kafkalab.support.process.Shutdown;
import kafkalab.support.run.Commands;
import kafkalab.support.run.WithHelp;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command. It exits with 1 if the pool breaks a promise, or if a step that loses records is not caught. */
@Command(
        name = "run faults",
        sortOptions = false,
        description = {
            "Runs three members on three brokers under seeded faults, and checks what they did.",
            "The pool and PAUSE_PARTITION run in each mode, and the other steps in the first.",
            "All but the pool get a sixth of the records and faults."
        })
public final class FaultRun extends WithHelp implements Callable<Integer> {
    private static final int STEP_DIVISOR = 6;

    private final Narrator out = new Narrator(Terminal.standardOutput());

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--short",
            description = "30,000 records and 4 faults in each mode, and of the steps only the two that lose.")
    private boolean brief;

    @Option(names = "--seed", paramLabel = "N", description = "Chooses the records and the faults. Default 1.")
    private long seed = 1;

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            split = ",",
            description = "CLASSIC_EAGER, CLASSIC_COOPERATIVE, KIP_848")
    private List<GroupMode> modes = new ArrayList<>(List.of(GroupMode.values()));

    @Option(names = "--step", paramLabel = "STEP", split = ",", description = "${COMPLETION-CANDIDATES}")
    private @Nullable List<Step> steps;

    @Option(names = "--records", paramLabel = "N", description = "At least this many. Default 1000000.")
    private @Nullable Integer records;

    @Option(names = "--faults", paramLabel = "N", description = "Default 36: three rounds of the twelve kinds.")
    private @Nullable Integer faults;

    @Option(names = "--verbose", description = "Name each fault as it happens.")
    private boolean verbose;

    public static void main(String[] args) {
        CommandLine command = new CommandLine(new FaultRun()).setCaseInsensitiveEnumValuesAllowed(true);
        System.exit(Commands.withCalmErrors(command).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        List<Scenario> scenarios = scenarios();
        List<ScenarioResult> results = new ArrayList<>();
        try (var interruptedByCtrlC = Shutdown.foreground();
                EmbeddedCluster cluster = EmbeddedCluster.startKillable(Scenario.BROKERS, FaultRun::brokerSettings)) {
            for (Scenario scenario : scenarios) {
                results.add(run(cluster, scenario));
            }
        }
        out.table(tableOf(results));
        long wrong =
                results.stream().filter(each -> !each.surprises().isEmpty()).count();
        out.blank();
        out.line(
                "%s: %d of %d verdicts are as they should be.",
                wrong == 0 ? "Passed" : "FAILED", results.size() - wrong, results.size());
        return wrong == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private List<Scenario> scenarios() {
        int size = atLeastOne("--records", records, brief ? 30_000 : 1_000_000);
        int strikes = atLeastOne("--faults", faults, brief ? 4 : 36);
        List<Step> usual =
                List.of(Step.POOL, Step.AUTO_COMMIT, Step.HIGHEST_OFFSET, Step.WAIT_FOR_BATCH, Step.PAUSE_PARTITION);
        List<Scenario> scenarios = new ArrayList<>();
        for (Step step : steps != null ? steps : usual.subList(0, brief ? 3 : usual.size())) {
            if (step == Step.POOL) {
                modes.forEach(mode -> scenarios.add(new Scenario(step, mode, seed, size, strikes)));
            } else {
                int fewer = Math.max(1, strikes / STEP_DIVISOR);
                (step == Step.PAUSE_PARTITION ? modes : modes.subList(0, 1))
                        .forEach(mode -> scenarios.add(new Scenario(step, mode, seed, size / STEP_DIVISOR, fewer)));
            }
        }
        return scenarios;
    }

    private int atLeastOne(String option, @Nullable Integer given, int usual) {
        if (given != null && given < 1) {
            throw new ParameterException(spec.commandLine(), option + " is " + given + ". Give 1 or more.");
        }
        return given == null ? usual : given;
    }

    /** The last broker stops with no handover of its partitions, so they have no leader until it is missed. */
    private static Map<String, String> brokerSettings(int broker) {
        return Map.of(
                "group.consumer.session.timeout.ms", Long.toString(Scenario.SESSION.toMillis()),
                "controlled.shutdown.enable", Boolean.toString(broker != Scenario.BROKERS));
    }

    private ScenarioResult run(EmbeddedCluster cluster, Scenario scenario) throws IOException {
        out.heading(scenario.step() + ", " + scenario.mode() + ", seed " + seed);
        History history = new History(scenario.toString());
        boolean right = false;
        try {
            ScenarioResult result =
                    new ScenarioRun(cluster, scenario, history, verbose ? out : Narrator.silent()).run();
            result.narrate(out);
            right = result.surprises().isEmpty();
            return result;
        } finally {
            if (!right && !Shutdown.hasBegun()) {
                out.line("The history is in %s", save(history));
            }
            out.blank();
        }
    }

    private static Path save(History history) throws IOException {
        Path file = Files.createTempFile("fault-run-", ".events");
        try (PrintStream lines = new PrintStream(new BufferedOutputStream(Files.newOutputStream(file)), false, UTF_8)) {
            history.events().forEach(History.printingTo(lines)::add);
        }
        return file;
    }

    private static Table tableOf(List<ScenarioResult> results) {
        Table table = new Table("Step", "Mode", "Records", "Faults", "Lost", "Ahead", "Reordered", "Late", "Replays");
        for (ScenarioResult result : results) {
            table.row(
                    result.scenario().step(),
                    result.scenario().mode(),
                    grouped(result.produced()),
                    result.scenario().faults(),
                    grouped(result.count(Problem.Kind.LOST)),
                    grouped(result.count(Problem.Kind.COMMITTED_AHEAD)),
                    grouped(result.count(Problem.Kind.REORDERED)),
                    grouped(result.lateStarts()),
                    grouped(result.verdict().replays()));
        }
        return table;
    }

    private static String grouped(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
