package kafkalab.cli.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import kafkalab.support.exercise.Catalogue.Entry;

/** Changes when an exercise's verdict may: with its starter, its checks, or a class of their package that they name. */
final class Fingerprint {
    private static final Pattern CLASS_NAME = Pattern.compile("\\b[A-Z]\\w*");

    private final Entry exercise;
    private final CRC32 checksum = new CRC32();
    private final Set<String> seen = new HashSet<>();

    private Fingerprint(Entry exercise) {
        this.exercise = exercise;
    }

    static long of(Entry exercise) {
        Fingerprint fingerprint = new Fingerprint(exercise);
        fingerprint.addClass(exercise.name());
        fingerprint.addClass(exercise.name() + "Exercise");
        return fingerprint.checksum.getValue();
    }

    private void addClass(String name) {
        if (seen.add(name)) {
            addFile(exercise.starterFile().resolveSibling(name + ".java"));
            addFile(exercise.testFile().resolveSibling(name + ".java"));
        }
    }

    private void addFile(Path file) {
        if (!Files.exists(file)) {
            return;
        }
        try {
            byte[] source = Files.readAllBytes(file);
            checksum.update(source);
            CLASS_NAME
                    .matcher(new String(source, ISO_8859_1))
                    .results()
                    .map(MatchResult::group)
                    .forEach(this::addClass);
        } catch (IOException gone) {
            // An editor may be in the middle of saving it. If it stays away, the compiler says so.
        }
    }
}
