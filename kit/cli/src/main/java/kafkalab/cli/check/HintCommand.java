package kafkalab.cli.check;

import java.util.List;
import java.util.regex.Pattern;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Terminal;
import kafkalab.support.exercise.Catalogue.Entry;
import kafkalab.support.exercise.Catalogue.Explanation;
import kafkalab.support.run.WithHelp;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Prints one hint at a time, so that the first does not give away the last. */
@Command(name = "hint", description = "Show a hint for an exercise.")
public final class HintCommand extends WithHelp implements Runnable {
    private static final Pattern LINK = Pattern.compile("\\[([^]]+)]\\((?:\\.\\./)?([^ )]+)\\)");

    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "EXERCISE", description = "Its name on the board of \"lab check\".")
    private String name = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "N",
            description = "1 the idea (the default), 2 the API, 3 nearly the code.")
    private int number = 1;

    @Override
    public void run() {
        Entry exercise = Checkout.find().exercise(name, spec.commandLine());
        int last = exercise.hints().size();
        if (number < 1 || number > last) {
            throw new ParameterException(
                    spec.commandLine(), "Hints are numbered 1 to " + last + ", not " + number + ".");
        }
        Narrator out = new Narrator(Terminal.standardOutput());
        print(out, exercise.hints().get(number - 1));
        if (number < last) {
            out.heading("Still stuck? ./lab hint " + exercise.name() + " " + (number + 1));
        }
    }

    /** Markdown as it reads on a terminal: paragraphs wrapped, code as it stands. */
    static void print(Narrator out, Explanation explanation) {
        out.heading(explanation.title());
        List<String> parts = List.of(explanation.text().replace("\r", "").split("(?m)^```.*$", -1));
        for (int i = 0; i < parts.size(); i++) {
            if (i % 2 == 1) {
                out.block(
                        parts.get(i).strip().lines().map(line -> "    " + line).toList());
            } else if (!parts.get(i).isBlank()) {
                for (String paragraph : parts.get(i).strip().split("\n\n+|\n(?=- )", -1)) {
                    out.line(
                            "%s",
                            LINK.matcher(paragraph.replaceAll("\\s+", " ")).replaceAll("$1 ($2)"));
                }
            }
        }
    }
}
