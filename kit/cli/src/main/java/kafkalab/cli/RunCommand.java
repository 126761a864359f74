package kafkalab.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import kafkalab.support.run.LessonCommand;
import kafkalab.support.run.WithHelp;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "run", description = "Run a lesson, or some of its experiments.")
final class RunCommand extends WithHelp implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "LESSON", description = "Such as 1, 01 or 01-deserializers.")
    private String lesson = "";

    @Parameters(
            index = "1..*",
            paramLabel = "EXPERIMENT",
            description = "Experiments and options. \"lab run 1 --help\" lists them.")
    private List<String> rest = new ArrayList<>();

    @Override
    public Integer call() {
        return lessonParser().execute(lessonArguments());
    }

    CommandLine lessonParser() {
        return LessonCommand.parser(Lessons.named(lesson, spec.commandLine()), lessonArguments());
    }

    String[] lessonArguments() {
        return rest.toArray(String[]::new);
    }
}
