package kafkalab.support.run;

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
import kafkalab.support.process.Shutdown;

/** Runs experiments one after another on one cluster, and stops at the first that fails. */
final class LessonRun {
    private final Lesson lesson;
    private final Narrator out;

    LessonRun(Lesson lesson, Narrator out) {
        this.lesson = lesson;
        this.out = out;
    }

    void run(List<Experiment<?>> experiments, ClusterChoice choice) throws Exception {
        out.heading("Lesson " + lesson.id().substring(0, 2) + ": " + lesson.title());
        try (Shutdown.Foreground foreground = Shutdown.foreground();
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
        }
    }

    private void run(Experiment<?> experiment, Cluster cluster) throws Exception {
        out.blank();
        out.heading(experiment.name() + ": " + experiment.question());
        try (Lab lab = new Lab(cluster, out);
                Progress progress = out.progress("running")) {
            experiment.run(lab).narrate(out);
        } catch (Skipped e) {
            out.line("Skipped: %s.", e.getMessage());
        }
    }
}
