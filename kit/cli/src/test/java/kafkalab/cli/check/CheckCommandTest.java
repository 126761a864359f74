package kafkalab.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import kafkalab.support.exercise.Catalogue.Entry;
import kafkalab.support.exercise.Catalogue.Explanation;
import org.junit.jupiter.api.Test;

class CheckCommandTest {
    private final List<Entry> course = List.of(entry("01-one", "First"), entry("02-two", "Second"));

    @Test
    void aSolvedExerciseLeadsToTheNextEvenInAnotherLesson() {
        assertThat(CheckCommand.whatFollows(course.get(0), course))
                .contains("Next:    Second", "Run:     ./lab check Second --watch");
    }

    @Test
    void theLastExerciseLeadsToTheBoard() {
        assertThat(CheckCommand.whatFollows(course.get(1), course))
                .containsExactly("That was the last exercise. ./lab check shows whether any is left.");
    }

    private static Entry entry(String lesson, String name) {
        return new Entry(
                Path.of(lesson).toAbsolutePath(),
                "Write, 5 minutes",
                "exercises." + name,
                List.of(),
                new Explanation("Debrief", ""));
    }
}
