package kafkalab.cli.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import kafkalab.cli.check.Grade.State;
import kafkalab.cli.manual.Page;
import kafkalab.support.exercise.Catalogue;
import kafkalab.support.exercise.Catalogue.Entry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only CI runs this: in a learner's checkout the starters are meant to stop failing. */
class StartersCheck {
    @Test
    void eachStarterFailsAnAssertionUntilItsSolutionIsCopiedOverIt(@TempDir Path copy) throws IOException {
        for (Path lesson : Catalogue.read(Page.ROOT).entries().stream()
                .map(Entry::lesson)
                .distinct()
                .toList()) {
            copy(lesson.resolve("exercises.md"), copy);
            copy(lesson.resolve("src/test/java"), copy);
            copy(lesson.resolve("src/checks/java"), copy);
        }
        Checkout checkout = Checkout.at(copy);
        assertThat(checkout.catalogue().entries()).hasSizeGreaterThanOrEqualTo(20);

        try (GraderProcess grader = new GraderProcess(checkout)) {
            for (Entry exercise : checkout.catalogue().entries()) {
                Grade before = grader.grade(exercise);
                Path starter = exercise.starterFile();
                Path solution = starter.getParent().resolveSibling("solutions").resolve(starter.getFileName());
                Files.writeString(starter, Files.readString(solution).replaceFirst("\\.solutions;", ".exercises;"));
                Grade after = grader.grade(exercise);
                assertSoftly(softly -> {
                    softly.assertThat(before.state())
                            .as("%s: %s", exercise.name(), before)
                            .isEqualTo(State.UNSOLVED);
                    softly.assertThat(after.state())
                            .as("%s: %s", exercise.name(), after)
                            .isEqualTo(State.SOLVED);
                });
            }
        }
    }

    @Test
    void theCatalogueListsEveryExercise() throws IOException {
        try (Stream<Path> files = Files.walk(Page.ROOT)) {
            assertThat(files.filter(file -> file.toString().matches(".*\\Wsrc\\W.*\\Wexercises\\W\\w+Exercise\\.java")))
                    .containsExactlyInAnyOrderElementsOf(Catalogue.read(Page.ROOT).entries().stream()
                            .map(Entry::testFile)
                            .toList());
        }
    }

    @Test
    void theFoldersOfStartersHoldNothingElse() throws IOException {
        try (Stream<Path> files = Files.walk(Page.ROOT)) {
            assertThat(files.filter(file -> file.toString().matches(".*\\Wsrc\\Wtest\\W.*\\Wexercises\\W.*\\.java")))
                    .containsExactlyInAnyOrderElementsOf(Catalogue.read(Page.ROOT).entries().stream()
                            .map(Entry::starterFile)
                            .toList());
        }
    }

    private static void copy(Path tree, Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(tree)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                Path target = root.resolve(Page.ROOT.relativize(file));
                Files.createDirectories(target.getParent());
                Files.copy(file, target);
            }
        }
    }
}
