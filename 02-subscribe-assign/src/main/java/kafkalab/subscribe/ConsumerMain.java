package kafkalab.subscribe;

import java.util.List;
import kafkalab.support.Lesson;
import kafkalab.support.run.LessonCommand;

/** Lesson 02. Run it with no arguments for every experiment in order, or with the names of those you want. */
public final class ConsumerMain {
    private ConsumerMain() {}

    public static Lesson lesson() {
        return new Lesson("02-subscribe-assign", "Subscribe and assign", List.of());
    }

    public static void main(String[] args) {
        System.exit(LessonCommand.run(lesson(), args));
    }
}
