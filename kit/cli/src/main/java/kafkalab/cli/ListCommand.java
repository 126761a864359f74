package kafkalab.cli;

import kafkalab.support.Experiment;
import kafkalab.support.Lesson;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.console.Terminal;
import kafkalab.support.run.WithHelp;
import picocli.CommandLine.Command;

@Command(name = "list", description = "List the lessons and their experiments.")
final class ListCommand extends WithHelp implements Runnable {
    @Override
    public void run() {
        Narrator out = new Narrator(Terminal.standardOutput());
        for (Lesson lesson : Lessons.all()) {
            out.heading(lesson.id() + ": " + lesson.title());
            Table table = new Table("experiment", "question");
            for (Experiment<?> experiment : lesson.experiments()) {
                table.row(
                        experiment.name(), experiment.question() + (experiment.onlyByName() ? " (by name only)" : ""));
            }
            out.table(table);
            out.blank();
        }
        out.heading("Run a lesson with \"%1$s run 1\", or one experiment with \"%1$s run 1 first-record\"."
                .formatted(LabCommand.script()));
    }
}
