package kafkalab.cli;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Progress;
import kafkalab.support.console.Terminal;
import kafkalab.support.process.Shutdown;
import kafkalab.support.report.Report;
import kafkalab.support.run.WithHelp;
import kafkalab.trial.JUnitFile;
import kafkalab.trial.Result;
import kafkalab.trial.Result.Status;
import kafkalab.trial.Scenario;
import kafkalab.trial.Telling;
import kafkalab.trial.Trial;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "trial",
        sortOptions = false,
        customSynopsis = "lab trial [SCENARIO...] [OPTION...] -- COMMAND [ARG...]",
        description = {
            "Find out whether your own consumer, in any language, loses records.",
            "",
            "The lab starts COMMAND with KAFKA_BOOTSTRAP_SERVERS, KAFKA_TOPIC, KAFKA_GROUP_ID,",
            "KAFKA_DEAD_LETTER_TOPIC and SERVICE_URL set. A record is done when a request to",
            "SERVICE_URL that carries its value has been answered with 200.",
            ""
        },
        footer = {
            "",
            "In the command and in --env the lab fills in {bootstrap-servers}, {topic}, {group},",
            "{dead-letter-topic}, {service-url}, {port} (a free one) and {instance} (1 or 2)."
        })
final class TrialCommand extends WithHelp implements Callable<Integer> {
    private final Narrator out = new Narrator(Terminal.standardOutput());
    private final Telling telling = new Telling(LabCommand.script().toString());

    @Spec
    private CommandSpec spec;

    /** The command's words come after the scenarios: the parser does not say where the two dashes stood. */
    @Parameters(
            paramLabel = "SCENARIO",
            description =
                    "slow-record, crash, outage, deploy, rebalance, freeze, broker-restart, new-partition, poison,"
                            + " aborted, soak. Default: all but soak.")
    private List<String> words = new ArrayList<>();

    @Option(names = "--report", paramLabel = "FILE", description = "Write an HTML page with each timeline.")
    private @Nullable Path report;

    @Option(names = "--junit", paramLabel = "FILE", description = "Write the results as JUnit XML.")
    private @Nullable Path junit;

    @Mixin
    private final TrialOptions options = new TrialOptions();

    @Override
    public Integer call() {
        List<String> command = command();
        List<Scenario> scenarios = scenarios();
        Trial trial = options.trialOf(command, spec.commandLine());
        if (report != null) {
            Report.requireWritable(report);
        }
        if (junit != null) {
            JUnitFile.requireWritable(junit);
        }
        out.heading("Trial of " + String.join(" ", command));
        List<Result> results = run(trial, scenarios);
        tellFailures(results);
        writeFiles(String.join(" ", command), results);
        return sumUp(results, scenarios.size());
    }

    private List<String> command() {
        List<String> typed = spec.commandLine().getParseResult().originalArgs();
        int dashes = typed.indexOf("--");
        if (dashes < 0 || dashes == typed.size() - 1) {
            throw new ParameterException(
                    spec.commandLine(),
                    "Give the command that starts your consumer after two dashes, as in: " + LabCommand.script()
                            + " trial -- python3 my_consumer.py");
        }
        return typed.subList(dashes + 1, typed.size());
    }

    List<Scenario> scenarios() {
        List<String> names = words.subList(0, words.size() - command().size());
        return names.isEmpty()
                ? Scenario.usual()
                : names.stream().map(this::scenario).toList();
    }

    private Scenario scenario(String name) {
        String all = Arrays.stream(Scenario.values()).map(Scenario::toString).collect(joining(", "));
        return Scenario.named(name)
                .orElseThrow(() -> new ParameterException(
                        spec.commandLine(), "There is no scenario \"" + name + "\". There are: " + all + "."));
    }

    /** A consumer that does not get going in one scenario would not in the next. */
    private List<Result> run(Trial trial, List<Scenario> scenarios) {
        List<Result> results = new ArrayList<>();
        try (var interruptedByCtrlC = Shutdown.foreground()) {
            for (Scenario scenario : scenarios) {
                Result result;
                try (Progress progress =
                        out.progress(scenario + " (" + (results.size() + 1) + " of " + scenarios.size() + ")")) {
                    result = trial.run(scenario);
                }
                results.add(result);
                telling.line(out, result);
                if (result.status() == Status.NOT_JUDGED) {
                    break;
                }
            }
        }
        return results;
    }

    private void tellFailures(List<Result> results) {
        for (Result result : results) {
            if (result.status().isBad()) {
                out.blank();
                out.heading(result.scenario() + ": " + result.scenario().description);
                telling.details(out, result);
            }
        }
        out.blank();
    }

    private void writeFiles(String command, List<Result> results) {
        if (report != null) {
            Report page = new Report("Trial of " + command);
            for (Result result : results) {
                String heading = result.scenario() + ": " + result.status().word + ". " + result.scenario().description;
                page.add(heading, telling.details(result), List.of(result.history()));
            }
            page.write(report);
            out.line("The report is in %s", report);
        }
        if (junit != null) {
            JUnitFile.write(junit, results, telling);
        }
    }

    private int sumUp(List<Result> results, int asked) {
        if (count(results, Status.NOT_JUDGED) > 0) {
            out.heading("No verdict: the consumer did not get going. " + LabCommand.script()
                    + " trial --help says what the lab expects of it.");
            return ExitCode.SOFTWARE;
        }
        long failed = count(results, Status.FAILED);
        long skipped = count(results, Status.SKIPPED);
        out.heading(count(results, Status.PASSED) + " of " + asked + " passed"
                + (failed > 0 ? ", " + failed + " failed" : "") + (skipped > 0 ? ", " + skipped + " skipped" : "")
                + ".");
        if (failed == 0 && skipped < asked) {
            out.line("That shows no loss under these faults. It does not show that a repeat is harmless to your"
                    + " service, or rule out a race that the lab cannot force.");
        }
        return failed == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private static long count(List<Result> results, Status status) {
        return results.stream().filter(result -> result.status() == status).count();
    }
}
