package kafkalab.support.exercise;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Runs only under {@code -Dexercise=NAME}, before any lesson. Without it a mistyped name would be a green build. */
class ExerciseNameCheck {
    @Test
    void theNameMatchesAnExercise() {
        Catalogue catalogue = Catalogue.read(Path.of("../.."));
        String typed = ExerciseFilter.typed();

        assertThat(typed.equals(ExerciseFilter.ALL) || catalogue.find(typed).isPresent())
                .withFailMessage(() -> catalogue.noSuchExercise(typed))
                .isTrue();
    }
}
