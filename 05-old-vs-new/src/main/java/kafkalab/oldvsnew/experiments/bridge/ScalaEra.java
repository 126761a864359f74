package kafkalab.oldvsnew.experiments.bridge;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import kafkalab.scalaera.shared.ReplyLine;
import kafkalab.scalaera.shared.Reply;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;
import kafkalab.support.history.History;
import kafkalab.support.process.ChildJvm;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends requests to the child JVM that runs Kafka 1.1.1; {@code ScalaEraMain} lists them. The child starts with the
 * first request and ends with this JVM. Any thread may ask. One thread, {@link #ASKER}, owns the child.
 */
public final class ScalaEra {
    private static final Logger LOG = LoggerFactory.getLogger("Kafka-1_1_1");
    /** Longer than the child's own waits, which can say more about what went wrong. */
    private static final Duration LIMIT = Deadline.DEFAULT.multipliedBy(3);

    private static final ExecutorService ASKER = Executors.newSingleThreadExecutor(work -> {
        Thread thread = new Thread(work, "lab-scala-era");
        thread.setDaemon(true);
        return thread;
    });

    private static @Nullable ChildJvm child;
    private static volatile History listening = new History("nobody");

    /** A reply on its way. Today's half of an experiment runs meanwhile. */
    public record PendingReply<T>(String request, Future<T> future) {
        public T await() {
            return Deadline.get("Kafka 1.1.1 to answer \"" + request + "\"", LIMIT, future);
        }
    }

    private ScalaEra() {}

    public static <T extends Reply> PendingReply<T> ask(Class<T> reply, String... words) {
        return ask(reply, new History("unused"), words);
    }

    /** The same, and what the old consumers do goes into the history. */
    public static <T extends Reply> PendingReply<T> ask(Class<T> reply, History history, String... words) {
        String request = String.join(" ", words);
        return new PendingReply<>(request, ASKER.submit(() -> reply.cast(exchange(request, history))));
    }

    private static Reply exchange(String request, History history) {
        listening = history;
        ChildJvm jvm = child == null ? start() : child;
        child = jvm;
        try {
            jvm.send(request);
            Reply reply = ReplyLine.parse(jvm.awaitLine(ReplyLine.PREFIX, LIMIT));
            if (reply instanceof Reply.Failure failure) {
                LOG.error(failure.stackTrace());
                throw new LabException("Kafka 1.1.1 failed at \"" + request + "\": "
                        + failure.stackTrace().lines().findFirst().orElse(""));
            }
            return reply;
        } catch (RuntimeException e) {
            // Its cluster is in an unknown state, so the next request gets a new one.
            child = null;
            jvm.close();
            throw e;
        }
    }

    private static ChildJvm start() {
        List<String> flags = new ArrayList<>(ChildJvm.QUICK_START);
        if (LOG.isInfoEnabled()) {
            flags.add("-Dorg.slf4j.simpleLogger.defaultLogLevel=info");
        }
        return ChildJvm.of("kafkalab.scalaera.ScalaEraMain")
                .classPath(OldClassPath.find().stream()
                        .map(Path::toString)
                        .collect(Collectors.joining(File.pathSeparator)))
                .flags(flags)
                .linesTo(ScalaEra::take)
                .start();
    }

    /** Events go to the history, and the child's log to this JVM's. */
    private static boolean take(String line) {
        if (listening.accept(line)) {
            return true;
        }
        if (!line.startsWith(ReplyLine.PREFIX)) {
            LOG.warn(line);
        }
        return false;
    }
}
