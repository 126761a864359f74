package kafkalab.support.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Lesson;
import kafkalab.support.Skipped;
import kafkalab.support.cluster.Cluster;
import kafkalab.support.cluster.ClusterChoice;
import kafkalab.support.cluster.FatalErrors;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Progress;
import kafkalab.support.history.History;
import kafkalab.support.process.Shutdown;
import kafkalab.support.report.Report;
import org.jspecify.annotations.Nullable;

/** Runs experiments one after another on one cluster, and stops at the first that fails. */
final class LessonRun {
    private final String title;
    private final Narrator out;
    private final @Nullable Path reportFile;
    private final Report report;

    LessonRun(Lesson lesson, Narrator out, @Nullable Path reportFile) {
        this.title = "Lesson " + lesson.id().substring(0, 2) + ": " + lesson.title();
        this.out = out;
        this.reportFile = reportFile;
        this.report = new Report(title);
    }

    void run(List<Experiment<?>> experiments, ClusterChoice choice) throws Exception {
        out.heading(title);
        // These close from last to first, so a run that fails or is stopped still writes its report.
        try (Shutdown.Foreground foreground = Shutdown.foreground();
                AutoCloseable lastOfAll = this::writeReport;
                Cluster cluster = open(choice)) {
            FatalErrors.onFirst(foreground.thread()::interrupt);
            out.line("Running on %s at %s.", choice.description(), cluster.address());
            for (Experiment<?> experiment : experiments) {
                run(experiment, cluster);
            }
        }
    }

    private Cluster open(ClusterChoice choice) {
        try (Progress progress = out.progress("waiting for " + choice.description())) {
            return choice.open();
        } catch (RuntimeException e) {
            addToReport("No experiment ran", List.of(whyItEnded(e)), List.of());
            throw e;
        }
    }

    private void run(Experiment<?> experiment, Cluster cluster) throws Exception {
        String heading = experiment.name() + ": " + experiment.question();
        out.blank();
        out.heading(heading);
        out.takeTranscript();
        List<String> failure = new ArrayList<>();
        Lab lab = new Lab(cluster, out);
        try (lab;
                Progress progress = out.progress("running")) {
            experiment.run(lab).narrate(out);
        } catch (Skipped e) {
            out.line("Skipped: %s.", e.getMessage());
        } catch (Exception | Error e) {
            failure.add(whyItEnded(e).indent(2));
            throw e;
        } finally {
            List<String> lines = new ArrayList<>(out.takeTranscript());
            lines.addAll(failure);
            addToReport(heading, lines, lab.histories());
        }
    }

    private static String whyItEnded(Throwable failure) {
        return Shutdown.hasBegun() ? "The run was stopped here." : Commands.explain(failure);
    }

    private void addToReport(String heading, List<String> lines, List<History> histories) {
        if (reportFile != null) {
            report.add(heading, lines, histories);
        }
    }

    private void writeReport() {
        if (reportFile != null) {
            try (Progress progress = out.progress("writing the report")) {
                report.write(reportFile);
            }
            out.blank();
            out.line("Report: %s", reportFile.toAbsolutePath().normalize().toUri());
        }
    }
}
