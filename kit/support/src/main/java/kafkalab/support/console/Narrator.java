package kafkalab.support.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.FormatMethod;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import kafkalab.support.history.History;
import kafkalab.support.history.Verdict;
import kafkalab.support.picture.Lanes;
import kafkalab.support.picture.OffsetStrip;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi.Style;

/**
 * Tells the learner what happened, in lines of at most 100 columns. Numbers look the same in every locale, and a key or
 * value cannot act on the terminal. Any thread may call it: its monitor keeps lines whole.
 */
public final class Narrator {
    public static final String ANSWER_MARK = "=> ";

    private static final String INDENT = "  ";
    private static final int LONGEST_BAR = 50;
    private static final int MOST_LINES_REMEMBERED = 2_000;

    private final Terminal terminal;
    private final List<String> transcript = new ArrayList<>();
    private @Nullable Progress progress;

    public Narrator(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Prints nothing. A test can read what it was told from {@link #takeTranscript}. */
    public static Narrator silent() {
        return new Narrator(new Terminal(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8), UTF_8, false));
    }

    /** A sentence or more, wrapped to fit. */
    @FormatMethod
    public synchronized void line(String format, @Nullable Object... args) {
        wrapped(INDENT, String.format(Locale.ROOT, format, args)).forEach(this::print);
    }

    /** Text after a label, wrapped so that it stays clear of the label. */
    public synchronized void hanging(String label, String text) {
        wrapped(INDENT + label, text).forEach(this::print);
    }

    /** Lines that are already laid out, such as a tree. */
    public synchronized void block(List<String> lines) {
        lines.forEach(line -> print((INDENT + terminal.printable(line)).stripTrailing()));
    }

    public synchronized void blank() {
        print("");
    }

    public void table(Table table) {
        block(table.lines(Terminal.WIDTH - INDENT.length(), terminal::printable));
    }

    /** One bar for each entry, in the map's order. */
    public void bars(Map<String, ? extends Number> values, String unit) {
        double most =
                values.values().stream().mapToDouble(Number::doubleValue).max().orElse(0);
        int labelWidth = values.keySet().stream().mapToInt(String::length).max().orElse(1);
        String layout = "%-" + labelWidth + "s  %-" + LONGEST_BAR + "s  %,9.0f %s";
        values.forEach((label, value) -> {
            String bar = "#".repeat((int) Math.ceil(LONGEST_BAR * (value.doubleValue() / most)));
            block(List.of(String.format(Locale.ROOT, layout, label, bar, value.doubleValue(), unit)));
        });
    }

    /** A lane for each partition: who owned it, over time. */
    public void owners(History history) {
        block(Lanes.owners(history.events()));
    }

    /** A lane for each thread: which offset it worked on, over time. */
    public void workers(History history) {
        block(Lanes.workers(history.events()));
    }

    /** One partition's offsets as they stand at the end of the history, with the commit point. */
    public void offsets(History history, TopicPartition partition) {
        block(OffsetStrip.draw(history.events(), partition));
    }

    /** What the history checker found. */
    public synchronized void verdict(Verdict verdict) {
        verdict.toString()
                .lines()
                .forEach(line -> wrapped(INDENT + "Checker: ", line).forEach(this::print));
    }

    /** The answer to the experiment's question. */
    @FormatMethod
    public synchronized void answer(String format, @Nullable Object... args) {
        print(Style.fg_green, wrapped(INDENT + ANSWER_MARK, String.format(Locale.ROOT, format, args)));
    }

    public synchronized void heading(String text) {
        print(Style.bold, wrapped("", text));
    }

    /** Shows progress until it is closed, or until something is printed. */
    public synchronized Progress progress(String activity) {
        progress = new Progress(terminal, activity);
        return progress;
    }

    /** Whether printing has failed, as it does once {@code head} has closed the pipe. Java gets no SIGPIPE. */
    public boolean hasNoReader() {
        return terminal.stream().checkError();
    }

    /** The lines since the last call, with no colour. */
    public synchronized List<String> takeTranscript() {
        List<String> lines = List.copyOf(transcript);
        transcript.clear();
        return lines;
    }

    private List<String> wrapped(String lead, String text) {
        return Wrap.lines(lead, terminal.printable(text), Terminal.WIDTH);
    }

    private void print(Style style, List<String> lines) {
        lines.forEach(line -> print(line, terminal.styled(style, line)));
    }

    private void print(String line) {
        print(line, line);
    }

    private void print(String plain, String styled) {
        if (progress != null) {
            progress.close();
            progress = null;
        }
        if (transcript.size() < MOST_LINES_REMEMBERED) {
            transcript.add(plain);
        } else if (transcript.size() == MOST_LINES_REMEMBERED) {
            transcript.add(INDENT + "(The lines after the first " + MOST_LINES_REMEMBERED + " were not kept.)");
        }
        terminal.stream().println(styled);
    }
}
