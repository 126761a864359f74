package kafkalab.oldvsnew;

import java.util.List;
import kafkalab.support.Lesson;
import kafkalab.support.run.LessonCommand;

/** Lesson 05. Run it with no arguments for every experiment in order, or with the names of those you want. */
public final class ConsumerMain {
    private ConsumerMain() {}

    public static Lesson lesson() {
        return new Lesson("05-old-vs-new", "Old versus new", List.of());
    }

    public static void main(String[] args) {
        System.exit(LessonCommand.run(lesson(), args));
    }
}
