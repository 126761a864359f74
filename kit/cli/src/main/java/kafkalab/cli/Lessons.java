package kafkalab.cli;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kafkalab.support.Lesson;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** The five lessons, in order. */
final class Lessons {
    private Lessons() {}

    static List<Lesson> all() {
        return inOrder().toList();
    }

    /** Each is made only when it is reached, so that the first lesson does not wait for the others' classes. */
    private static Stream<Lesson> inOrder() {
        return Stream.<Supplier<Lesson>>of(
                        kafkalab.deserializers.experiments.Experiments::lesson,
                        kafkalab.subscribe.experiments.Experiments::lesson,
                        kafkalab.threads.experiments.Experiments::lesson,
                        kafkalab.pool.experiments.Experiments::lesson,
                        kafkalab.oldvsnew.experiments.Experiments::lesson)
                .map(Supplier::get);
    }

    static Lesson named(String name, CommandLine command) {
        return inOrder()
                .filter(lesson -> Lesson.isNamed(lesson.id(), name))
                .findFirst()
                .orElseThrow(() -> new ParameterException(
                        command,
                        "There is no lesson \"" + name + "\". Give its number or its name: "
                                + all().stream().map(Lesson::id).collect(Collectors.joining(", ")) + "."));
    }
}
