package kafkalab.support.process;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.spi.ContextAwareBase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Sends Kafka's warnings and errors to a file, so that the console holds only the lesson. Logback finds this class as a
 * service, which is quicker than parsing XML and needs no setting in an IDE. The class's monitor guards {@code kept}.
 */
public final class LabLog extends ContextAwareBase implements Configurator {
    private static final ThreadLocal<String> lastError = new ThreadLocal<>();
    private static final LogFile file = new LogFile();
    private static @Nullable Path kept;

    @Override
    public ExecutionStatus configure(LoggerContext loggers) {
        OutputStreamAppender<ILoggingEvent> appender = new OutputStreamAppender<>() {
            @Override
            protected void append(ILoggingEvent event) {
                if (event.getLevel().isGreaterOrEqual(Level.ERROR)) {
                    lastError.set(summary(event));
                }
                super.append(event);
            }
        };
        appender.setOutputStream(file);
        attach(loggers, appender, Level.WARN);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    /** Shows Kafka's logs on standard error, from INFO up. */
    public static void showOnConsole() {
        ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
        console.setTarget("System.err");
        attach((LoggerContext) LoggerFactory.getILoggerFactory(), console, Level.INFO);
    }

    /** For a program that is not the lab's own: its log on standard error, but of Kafka's only the warnings. */
    public static void showForAProgram() {
        showOnConsole();
        ((Logger) LoggerFactory.getLogger("org.apache.kafka")).setLevel(Level.WARN);
    }

    /** The last error that the calling thread logged. */
    public static Optional<String> lastErrorOfThisThread() {
        return Optional.ofNullable(lastError.get());
    }

    /** Copies the log to a file that outlives the run, and returns a sentence that says where. */
    public static synchronized String keep() {
        try {
            if (kept == null) {
                kept = RunFolder.newLastingLog();
            }
            file.copyTo(kept);
            return "Kafka's log: " + kept;
        } catch (IOException e) {
            return "Kafka's log could not be saved: " + e;
        }
    }

    /** Whether anything has been logged. */
    public static boolean hasContent() {
        return file.hasContent();
    }

    private static void attach(LoggerContext loggers, OutputStreamAppender<ILoggingEvent> appender, Level level) {
        PatternLayoutEncoder encoder = new PatternLayoutEncoder();
        encoder.setContext(loggers);
        encoder.setPattern("%d{HH:mm:ss.SSS} %-5level [%thread] %logger{0}: %msg%n");
        encoder.start();
        appender.setContext(loggers);
        appender.setEncoder(encoder);
        appender.start();
        Logger root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
        root.setLevel(level);
        root.addAppender(appender);
    }

    private static String summary(ILoggingEvent event) {
        IThrowableProxy cause = event.getThrowableProxy();
        while (cause != null && cause.getCause() != null) {
            cause = cause.getCause();
        }
        return event.getFormattedMessage()
                + (cause == null ? "" : " (" + cause.getClassName() + ": " + cause.getMessage() + ")");
    }
}
