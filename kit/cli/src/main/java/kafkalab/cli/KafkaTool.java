package kafkalab.cli;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import kafkalab.support.cluster.ClusterChoice;
import kafkalab.support.console.Terminal;
import org.apache.kafka.tools.TopicCommand;
import org.apache.kafka.tools.consumer.group.ConsumerGroupCommand;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Unmatched;

/** One of Kafka's own tools. Every argument goes to it unchanged, {@code --help} too. It may end the JVM itself. */
abstract class KafkaTool implements Callable<Integer> {
    @Unmatched
    private List<String> arguments = new ArrayList<>();

    /** Returns the exit code. */
    abstract int run(String[] args);

    @Override
    public final Integer call() {
        checkThatTheBrokerAnswers();
        return run(arguments.toArray(String[]::new));
    }

    /** A tool tries a dead address for a minute, in silence. With client settings of its own it is left to do so. */
    private void checkThatTheBrokerAnswers() {
        int address = arguments.indexOf("--bootstrap-server") + 1;
        boolean plain = arguments.stream().noneMatch(each -> each.startsWith("--command") || each.equals("--help"));
        if (plain && address > 0 && address < arguments.size()) {
            ClusterChoice.own(arguments.get(address), null).open().close();
        }
    }

    @Command(name = "topics", description = "Kafka's own kafka-topics tool.")
    static final class Topics extends KafkaTool {
        @Override
        int run(String[] args) {
            TopicCommand.main(args);
            return ExitCode.OK;
        }
    }

    @Command(name = "groups", description = "Kafka's own kafka-consumer-groups tool.")
    static final class Groups extends KafkaTool {
        @Override
        int run(String[] args) {
            PrintStream console = System.out;
            ErrorWatch watched = new ErrorWatch(console);
            System.setOut(watched);
            try {
                ConsumerGroupCommand.main(args);
            } finally {
                System.setOut(console);
            }
            return watched.sawError ? ExitCode.SOFTWARE : ExitCode.OK;
        }
    }

    /** The group tool returns normally when it fails. The only sign is a line that starts with "Error: ". */
    private static final class ErrorWatch extends PrintStream {
        private volatile boolean sawError;

        ErrorWatch(PrintStream console) {
            super(console, true, Terminal.standardOutput().charset());
        }

        @Override
        public void println(@Nullable String line) {
            if (line != null && line.stripLeading().startsWith("Error: ")) {
                sawError = true;
            }
            super.println(line);
        }
    }
}
