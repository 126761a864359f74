package kafkalab.support.console;

import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.Locale;
import picocli.CommandLine.Help.Ansi;

/**
 * Where output goes, and what it can show.
 *
 * @param interactive whether it is a terminal that takes colour, and not a pipe or an IDE's console
 */
public record Terminal(PrintStream stream, Charset charset, boolean interactive) {
    public static final int WIDTH = 100;

    public static Terminal standardOutput() {
        // Java 19 gave the property its present name.
        String name = System.getProperty("stdout.encoding", System.getProperty("sun.stdout.encoding"));
        boolean known = name != null && Charset.isSupported(name);
        return new Terminal(System.out, known ? Charset.forName(name) : Charset.defaultCharset(), Ansi.AUTO.enabled());
    }

    /** Keeps text as text: what would act on the terminal, or what it cannot show, is written as a Java escape. */
    public String printable(String text) {
        return printable(text, charset);
    }

    /** The same for any other place where people read text in this charset. */
    public static String printable(String text, Charset charset) {
        CharsetEncoder encoder = charset.newEncoder();
        StringBuilder shown = new StringBuilder();
        text.codePoints().forEach(point -> {
            if (isPlain(point, encoder)) {
                shown.appendCodePoint(point);
            } else {
                Character.toString(point).chars().forEach(unit -> shown.append(escape(unit)));
            }
        });
        return shown.toString();
    }

    private static boolean isPlain(int point, CharsetEncoder encoder) {
        int type = Character.getType(point);
        return type != Character.CONTROL
                && type != Character.FORMAT
                && (point < 128 || encoder.canEncode(Character.toString(point)));
    }

    private static String escape(int unit) {
        return switch (unit) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> String.format(Locale.ROOT, "\\u%04x", unit);
        };
    }

    String styled(Ansi.Style style, String text) {
        return interactive ? style.on() + text + Ansi.Style.reset.on() : text;
    }
}
