package kafkalab.cli.check;

import java.nio.file.Path;
import kafkalab.support.LabException;
import kafkalab.support.exercise.Catalogue;
import kafkalab.support.exercise.Catalogue.Entry;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** The source tree that holds the exercises. The {@code lab} script names it; the package has none. */
public record Checkout(Path root, Catalogue catalogue) {
    private static final String NAMED = System.getProperty("lab.checkout", "");

    public static boolean exists() {
        return !NAMED.isEmpty();
    }

    static Checkout find() {
        if (!exists()) {
            throw new LabException("Exercises are source files that you edit, so this command needs a checkout."
                    + " Clone the project, and run ./lab there.");
        }
        return at(Path.of(NAMED));
    }

    static Checkout at(Path root) {
        return new Checkout(root, Catalogue.read(root));
    }

    Entry exercise(String name, CommandLine command) {
        return catalogue.find(name).orElseThrow(() -> new ParameterException(command, catalogue.noSuchExercise(name)));
    }

    /** When the {@code lab} script last built this checkout, or 0 if it never has. */
    long lastBuilt() {
        return root.resolve("kit/cli/target/built").toFile().lastModified();
    }

    /** Short where it can be, and always a path that works from the user's folder. */
    static Path shown(Path file) {
        Path here = Path.of("").toAbsolutePath();
        return file.startsWith(here) ? here.relativize(file) : file;
    }

    /** Where the last grade and the picture of a failure go. */
    static Path results(Entry exercise) {
        return exercise.lesson().resolve("target/exercises");
    }
}
