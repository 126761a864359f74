package kafkalab.oldvsnew.experiments.bridge;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import kafkalab.scalaera.shared.MessageLine;
import kafkalab.scalaera.shared.Reply;
import kafkalab.scalaera.shared.Request;
import kafkalab.support.ConsumerSettings;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.LabException;
import kafkalab.support.history.History;
import kafkalab.support.process.ChildJvm;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends requests to the child JVM that runs Kafka 1.1.1. The child starts with the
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
    public record PendingReply<T>(Request<?> request, Future<T> future) {
        public T await() {
            return Deadline.get("Kafka 1.1.1 to answer " + request, LIMIT, future);
        }
    }

    private ScalaEra() {}

    public static <T extends Reply> PendingReply<T> ask(Request<T> request) {
        return ask(request, new History("unused"));
    }

    /** The same, and what the old consumers do goes into the history. */
    @SuppressWarnings("unchecked") // ScalaEraMain answers each request with its type of reply.
    public static <T extends Reply> PendingReply<T> ask(Request<T> request, History history) {
        return new PendingReply<>(request, ASKER.submit(() -> (T) exchange(request, history)));
    }

    /** For today's consumer on the old broker, which knows nothing of your cluster's security settings. */
    public static ConsumerSettings consumerSettings(Lab lab, Map<String, Object> connection) {
        return lab.consumerSettings()
                .without(lab.connection().keySet().toArray(String[]::new))
                .with(connection);
    }

    private static Reply exchange(Request<?> request, History history) {
        listening = history;
        ChildJvm jvm = child == null ? start() : child;
        child = jvm;
        try {
            jvm.send(MessageLine.format(request));
            Reply reply = (Reply) MessageLine.parse(jvm.awaitLine(MessageLine.PREFIX, LIMIT));
            if (reply instanceof Reply.Failure failure) {
                LOG.error(failure.stackTrace());
                throw new LabException("Kafka 1.1.1 failed at " + request + ": "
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
        if (!line.startsWith(MessageLine.PREFIX)) {
            LOG.warn(line);
        }
        return false;
    }
}
