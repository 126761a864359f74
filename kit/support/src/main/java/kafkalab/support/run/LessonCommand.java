package kafkalab.support.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import kafkalab.support.Experiment;
import kafkalab.support.LabException;
import kafkalab.support.Lesson;
import kafkalab.support.cluster.ClusterChoice;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Terminal;
import kafkalab.support.process.LabLog;
import kafkalab.support.report.Report;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The command line of a lesson, the same from its {@code ConsumerMain} and from {@code lab run}. */
@Command(sortOptions = false, abbreviateSynopsis = true)
public final class LessonCommand extends WithHelp implements Callable<Integer> {
    private final Lesson lesson;
    private final CommandLine commandLine;

    @Parameters(paramLabel = "EXPERIMENT", description = "The experiments to run. With none, the whole lesson.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--docker", description = "Use a broker in Docker, not the embedded one.")
    private boolean docker;

    @Option(names = "--bootstrap-server", paramLabel = "HOST:PORT", description = "Use your own cluster.")
    private @Nullable String bootstrapServer;

    @Option(names = "--command-config", paramLabel = "FILE", description = "SASL and SSL settings for your cluster.")
    private @Nullable Path commandConfig;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Also write the results and timelines as one HTML page.")
    private @Nullable Path report;

    @Option(names = "--verbose", description = "Show Kafka's logs.")
    private boolean verbose;

    private LessonCommand(Lesson lesson, List<String> args) {
        this.lesson = lesson;
        commandLine = new CommandLine(this).setCommandName("lab run " + lesson.id());
        commandLine.getCommandSpec().usageMessage().footer("%nExperiments: " + experimentNames());
        // An experiment's own options exist only when it is named, so two may use the same one.
        lesson.experiments().stream()
                .filter(experiment -> experiment.onlyByName() && args.contains(experiment.name()))
                .forEach(experiment -> commandLine.addMixin(experiment.name(), experiment));
    }

    /** Runs the lesson, and returns the exit code. */
    public static int run(Lesson lesson, String... args) {
        return parser(lesson, args).execute(args);
    }

    /** The parser for these arguments, which can check them and run nothing. */
    public static CommandLine parser(Lesson lesson, String... args) {
        return Commands.withCalmErrors(new LessonCommand(lesson, List.of(args)).commandLine);
    }

    @Override
    public Integer call() throws Exception {
        List<Experiment<?>> experiments = chosenExperiments();
        ClusterChoice cluster = chosenCluster();
        checkReportFile();
        if (verbose) {
            LabLog.showOnConsole();
        }
        new LessonRun(lesson, new Narrator(Terminal.standardOutput()), report).run(experiments, cluster);
        return ExitCode.OK;
    }

    private List<Experiment<?>> chosenExperiments() {
        if (names.isEmpty()) {
            return lesson.experiments().stream()
                    .filter(each -> !each.onlyByName())
                    .toList();
        }
        return names.stream().<Experiment<?>>map(this::experiment).toList();
    }

    private Experiment<?> experiment(String name) {
        return lesson.experiment(name)
                .orElseThrow(() -> badUsage(
                        lesson.id() + " has no experiment \"" + name + "\". It has: " + experimentNames() + "."));
    }

    private ClusterChoice chosenCluster() {
        if (bootstrapServer == null) {
            if (commandConfig != null) {
                throw badUsage("--command-config goes with --bootstrap-server HOST:PORT.");
            }
            return docker ? ClusterChoice.docker() : ClusterChoice.embedded();
        }
        if (docker) {
            throw badUsage("Choose one of --docker and --bootstrap-server.");
        }
        try {
            return ClusterChoice.own(bootstrapServer, commandConfig);
        } catch (LabException e) {
            throw badUsage(String.valueOf(e.getMessage()));
        }
    }

    /** Now, and not after the lesson has run. */
    private void checkReportFile() {
        if (report == null) {
            return;
        }
        if (lesson.experiment(report.toString()).isPresent()) {
            throw badUsage("--report needs a file name, and " + report + " is an experiment. Try: " + report
                    + " --report report.html");
        }
        try {
            Report.requireWritable(report);
        } catch (LabException e) {
            throw badUsage(String.valueOf(e.getMessage()));
        }
    }

    private String experimentNames() {
        return lesson.experiments().stream().map(Experiment::name).collect(Collectors.joining(", "));
    }

    private ParameterException badUsage(String message) {
        return new ParameterException(commandLine, message);
    }
}
