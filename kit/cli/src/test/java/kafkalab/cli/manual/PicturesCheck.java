package kafkalab.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code Narrated.run} holds an experiment's pictures to its text, so no lesson's test may go round it. */
class PicturesCheck {
    /** One that follows an arrow is expected to throw, and leaves nothing to compare. */
    private static final Pattern DIRECT_RUN = Pattern.compile("(?<!-> )new [A-Z]\\w*\\([^;]*?\\)\\s*\\.run\\(lab\\)");

    @Test
    void everyTestRunsItsExperimentThroughNarrated() throws IOException {
        List<Path> tests;
        try (Stream<Path> files = Files.find(
                Page.ROOT,
                Integer.MAX_VALUE,
                (file, attributes) -> Page.ROOT
                        .relativize(file)
                        .toString()
                        .replace('\\', '/')
                        .matches("\\d\\d-[^/]+/src/test/.*/experiments/.*\\.java"))) {
            tests = files.toList();
        }

        assertThat(tests)
                .isNotEmpty()
                .allSatisfy(test -> assertThat(
                                DIRECT_RUN.matcher(Files.readString(test)).find())
                        .as("%s runs an experiment without Narrated.run", test)
                        .isFalse());
    }
}
