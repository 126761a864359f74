package kafkalab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kafkalab.cli.manual.Page;
import kafkalab.support.exercise.Catalogue;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Gives each {@code ./lab} command in the manual to the real parser, and looks up the names in it. */
class CommandsInPagesCheck {
    private static final Pattern COMMAND = Pattern.compile("(?m)^(?:\\$ )?(?:\\.|bin)/lab ([^#|>\\n]+)");
    private static final Pattern BARE_FLAG = Pattern.compile("(?<!\\S)-[DP][^\\s'\"]*[.,]\\S*");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\[?[A-Z]+(\\.\\.\\.)?]?");

    private final Catalogue exercises = Catalogue.read(Page.ROOT);

    @ParameterizedTest
    @MethodSource("kafkalab.cli.manual.Page#all")
    void everyCommandIsValid(Page page) {
        assertThat(code(page)
                        .flatMap(text ->
                                COMMAND.matcher(text.replace("\\\n", " ")).results())
                        .map(command -> command.group(1).strip())
                        .flatMap(command -> problems(command).map(problem -> command + ": " + problem)))
                .as("commands in %s", page)
                .isEmpty();
    }

    /** PowerShell splits such an argument at its dot, or refuses its comma. Double quotes suit every shell. */
    @ParameterizedTest
    @MethodSource("kafkalab.cli.manual.Page#all")
    void everyFlagSurvivesPowerShell(Page page) {
        assertThat(code(page)
                        .flatMap(text -> text.replace("\\\n", " ").lines())
                        .filter(line -> line.matches("(\\$ )?(mvn |java |-D).*"))
                        .flatMap(line -> BARE_FLAG.matcher(line).results())
                        .map(MatchResult::group))
                .as("flags that need double quotes in %s", page)
                .isEmpty();
    }

    private static Stream<String> code(Page page) {
        return Stream.concat(
                page.nodes(Code.class).stream().map(Code::getLiteral),
                page.nodes(FencedCodeBlock.class).stream().map(FencedCodeBlock::getLiteral));
    }

    private Stream<String> problems(String command) {
        try {
            ParseResult parsed =
                    LabCommand.parser().parseArgs(command.replace("\"", "").split("\\s+"));
            ParseResult sub = parsed.subcommand();
            if (sub == null) {
                return Stream.empty();
            }
            if (sub.commandSpec().userObject() instanceof TrialCommand trial) {
                // It throws for a scenario that does not exist.
                var unused = command.contains("SCENARIO") ? List.of() : trial.scenarios();
                return Stream.empty();
            } else if (sub.commandSpec().userObject() instanceof JavaCommand) {
                return Stream.empty();
            }
            String name = sub.matchedPositionalValue(0, "NONE");
            if (PLACEHOLDER.matcher(name).matches()) {
                return Stream.empty();
            }
            if (sub.commandSpec().userObject() instanceof RunCommand run) {
                return unknownExperiments(name, run);
            }
            return exercises.find(name).isPresent() ? Stream.empty() : Stream.of("no such exercise");
        } catch (ParameterException e) {
            return Stream.of(e.getMessage());
        }
    }

    private static Stream<String> unknownExperiments(String lesson, RunCommand run) {
        CommandLine parser = run.lessonParser();
        List<String> names = parser.parseArgs(run.lessonArguments()).matchedPositionalValue(0, List.of());
        return names.stream()
                .filter(name -> !PLACEHOLDER.matcher(name).matches())
                .filter(name -> Lessons.named(lesson, parser).experiment(name).isEmpty())
                .map(name -> "no experiment " + name);
    }
}
