package kafkalab.deserializers;

import java.util.List;
import kafkalab.deserializers.experiments.FirstRecord;
import kafkalab.support.Lesson;
import kafkalab.support.run.LessonCommand;

/** Lesson 01. Run it with no arguments for every experiment in order, or with the names of those you want. */
public final class ConsumerMain {
    private ConsumerMain() {}

    public static Lesson lesson() {
        return new Lesson("01-deserializers", "Deserializers", List.of(new FirstRecord()));
    }

    public static void main(String[] args) {
        System.exit(LessonCommand.run(lesson(), args));
    }
}
