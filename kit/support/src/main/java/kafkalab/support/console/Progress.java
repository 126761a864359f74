package kafkalab.support.console;

import java.util.Timer;
import java.util.TimerTask;

/** Shows that slow work is alive: a word, then a dot each second. Quick work shows nothing. Its monitor guards it. */
public final class Progress implements AutoCloseable {
    private static final long MILLIS_BEFORE_SHOWING = 1_800;
    private static final int MOST_DOTS = 60;

    private final Terminal terminal;
    private final String label;
    private final Timer timer = new Timer("lab-progress", true);
    private int dots;
    private boolean closed;

    Progress(Terminal terminal, String activity) {
        this.terminal = terminal;
        this.label = "  " + activity + " ..";
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        tick();
                    }
                },
                MILLIS_BEFORE_SHOWING,
                1_000);
    }

    private synchronized void tick() {
        if (!closed) {
            if (dots == MOST_DOTS) {
                endLine();
            }
            terminal.stream().print(dots++ == 0 ? label + "." : ".");
            terminal.stream().flush();
        }
    }

    private void endLine() {
        terminal.stream()
                .print(
                        terminal.interactive()
                                ? "\r" + " ".repeat(label.length() + dots) + "\r"
                                : System.lineSeparator());
        dots = 0;
    }

    @Override
    public synchronized void close() {
        timer.cancel();
        closed = true;
        if (dots > 0) {
            endLine();
        }
    }
}
