package kafkalab.cli;

import java.io.File;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import kafkalab.support.cluster.ClusterChoice;
import kafkalab.support.process.LabLog;
import org.apache.kafka.tools.ConsoleProducer;
import org.apache.kafka.tools.TopicCommand;
import org.apache.kafka.tools.consumer.ConsoleConsumer;
import org.apache.kafka.tools.consumer.group.ConsumerGroupCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

/** One of Kafka's own tools. Every argument goes to it unchanged, {@code --help} too. It may end the JVM itself. */
abstract class KafkaTool implements Callable<Integer> {
    private static final List<String> NEED_NO_BROKER = List.of("--help", "--version");

    @Spec
    private CommandSpec spec;

    @Unmatched
    private List<String> arguments = new ArrayList<>();

    abstract void run(String[] args) throws Exception;

    @Override
    public final Integer call() throws Exception {
        if (!arguments.isEmpty() && arguments.stream().noneMatch(NEED_NO_BROKER::contains)) {
            checkTheConnection();
        }
        PrintStream out = System.out;
        PrintStream err = System.err;
        ToolOutput watched = new ToolOutput(out);
        System.setOut(watched);
        System.setErr(new ToolOutput(err));
        try {
            run(arguments.toArray(String[]::new));
        } finally {
            System.setOut(out);
            System.setErr(err);
        }
        return watched.sawError() ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    /** A tool tries a dead address for a minute, in silence. With client settings of its own it is left to do so. */
    private void checkTheConnection() {
        String address = valueOf("--bootstrap-server")
                .orElseThrow(() -> badUsage("Name a broker with --bootstrap-server HOST:PORT. To start one: "
                        + LabCommand.script() + " broker"));
        Optional<String> file = valueOf("--command-config");
        if (file.isPresent() && !new File(file.get()).canRead()) {
            throw badUsage("Cannot read the --command-config file " + file.get() + ".");
        }
        if (arguments.stream().noneMatch(each -> each.matches("--(command|consumer|producer).*"))) {
            ClusterChoice.own(address, null).open().close();
        }
    }

    /** The tools take both {@code --option value} and {@code --option=value}. */
    private Optional<String> valueOf(String option) {
        int next = arguments.indexOf(option) + 1;
        if (next > 0 && next < arguments.size()) {
            return Optional.of(arguments.get(next));
        }
        return arguments.stream()
                .filter(each -> each.startsWith(option + "="))
                .map(each -> each.substring(option.length() + 1))
                .findFirst();
    }

    private ParameterException badUsage(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    @Command(name = "topics", description = "Kafka's own kafka-topics tool.")
    static final class Topics extends KafkaTool {
        @Override
        void run(String[] args) {
            TopicCommand.main(args);
        }
    }

    @Command(name = "groups", description = "Kafka's own kafka-consumer-groups tool.")
    static final class Groups extends KafkaTool {
        @Override
        void run(String[] args) {
            ConsumerGroupCommand.main(args);
        }
    }

    @Command(name = "produce", description = "Kafka's own kafka-console-producer tool.")
    static final class Produce extends KafkaTool {
        @Override
        void run(String[] args) {
            LabLog.showForAProgram(); // Its log is where it says that a record was refused.
            ConsoleProducer.main(args);
        }
    }

    @Command(name = "consume", description = "Kafka's own kafka-console-consumer tool.")
    static final class Consume extends KafkaTool {
        @Override
        void run(String[] args) throws Exception {
            LabLog.showForAProgram();
            ConsoleConsumer.main(args);
        }
    }
}
