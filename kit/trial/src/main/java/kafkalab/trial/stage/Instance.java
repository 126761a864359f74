package kafkalab.trial.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kafkalab.support.cluster.Ports;
import kafkalab.support.process.Shutdown;
import kafkalab.trial.faults.ProcessTree;
import org.apache.kafka.common.errors.InterruptException;

/** One run of the user's command, with all that it starts. One thread calls it, but the shutdown hook may close it. */
public final class Instance implements AutoCloseable {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([a-z-]+)}");

    /** Linux's way to start a process group, so that a kill also reaches what a wrapper left in the background. */
    private static final Path SETSID = Path.of("/usr/bin/setsid");

    private static final long MILLIS_FOR_LAST_OUTPUT = 2_000;

    private final String name;
    private final int number;
    private final ServicePort port;
    private final Process process;
    private final ProcessTree tree;
    private final Thread reader;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** {@code number} is that of its place, as of a pod in a stateful set: its successor gets the same. */
    Instance(String name, int number, Candidate candidate, String broker, Service service, OutputTail output) {
        this.name = name;
        this.number = number;
        port = new ServicePort(service, name);
        try {
            process = builder(candidate, broker).start();
        } catch (IOException e) {
            port.close();
            throw new GaveUp("the command cannot be started: " + e.getMessage());
        }
        tree = new ProcessTree(process.toHandle());
        reader = new Thread(() -> output.read(name, process.inputReader(UTF_8)), "trial-output");
        reader.setDaemon(true);
        reader.start();
        Shutdown.closeAtExit(this);
    }

    private ProcessBuilder builder(Candidate candidate, String broker) {
        Map<String, String> values = Map.of(
                "bootstrap-servers", broker,
                "topic", candidate.topic(),
                "group", candidate.group(),
                "dead-letter-topic", candidate.deadLetterTopic(),
                "service-url", port.url(),
                "port", Integer.toString(Ports.free()),
                "instance", Integer.toString(number));
        List<String> command =
                new ArrayList<>(Files.isExecutable(SETSID) ? List.of(SETSID.toString(), "--") : List.of());
        candidate.command().forEach(word -> command.add(filled(word, values)));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment()
                .putAll(Map.of(
                        "KAFKA_BOOTSTRAP_SERVERS", broker,
                        "KAFKA_TOPIC", candidate.topic(),
                        "KAFKA_GROUP_ID", candidate.group(),
                        "KAFKA_DEAD_LETTER_TOPIC", candidate.deadLetterTopic(),
                        "SERVICE_URL", port.url()));
        candidate.environment().forEach((name, value) -> builder.environment().put(name, filled(value, values)));
        return builder;
    }

    /** Braces around any other word are the user's own, and stay. */
    private static String filled(String text, Map<String, String> values) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(values.getOrDefault(found.group(1), found.group())));
    }

    public String name() {
        return name;
    }

    int number() {
        return number;
    }

    public ProcessTree tree() {
        return tree;
    }

    /** Whether the command itself has ended, whatever it left behind. */
    boolean hasExited() {
        return !process.isAlive();
    }

    int exitCode() {
        return process.exitValue();
    }

    void awaitLastOutput() {
        try {
            reader.join(MILLIS_FOR_LAST_OUTPUT);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    /** SIGKILL, to all that is left of it. */
    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            try (port) {
                tree.kill();
            }
            Shutdown.forget(this);
        }
    }
}
