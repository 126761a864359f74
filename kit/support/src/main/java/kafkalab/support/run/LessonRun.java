package kafkalab.support.run;

import java.nio.file.Path;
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
import kafkalab.support.picture.Report;
import kafkalab.support.process.Shutdown;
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
        try (Shutdown.Foreground foreground = Shutdown.foreground();
                Cluster cluster = open(choice)) {
            FatalErrors.onFirst(foreground.thread()::interrupt);
            out.line("Running on %s at %s.", choice.description(), cluster.address());
            try {
                for (Experiment<?> experiment : experiments) {
                    run(experiment, cluster);
                }
            } finally {
                writeReport(); // After a failure or Ctrl-C too: that is when a picture helps most.
            }
        }
    }

    private Cluster open(ClusterChoice choice) {
        try (Progress progress = out.progress("waiting for " + choice.description())) {
            return choice.open();
        }
    }

    private void run(Experiment<?> experiment, Cluster cluster) throws Exception {
        out.blank();
        out.heading(experiment.name() + ": " + experiment.question());
        out.takeTranscript();
        Lab lab = new Lab(cluster, out);
        try (lab;
                Progress progress = out.progress("running")) {
            experiment.run(lab).narrate(out);
        } catch (Skipped e) {
            out.line("Skipped: %s.", e.getMessage());
        } finally {
            if (reportFile != null) {
                report.add(experiment.name(), experiment.question(), out.takeTranscript(), lab.histories());
            }
        }
    }

    private void writeReport() {
        if (reportFile != null) {
            report.writeTo(reportFile);
            out.blank();
            out.heading("Report: " + reportFile.toAbsolutePath().toUri());
        }
    }
}
