package kafkalab.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.kafka.tools.TopicCommand;
import org.apache.kafka.tools.consumer.group.ConsumerGroupCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Unmatched;

/** One of Kafka's own tools. Every argument goes to it unchanged, {@code --help} too, and it chooses the exit code. */
abstract class KafkaTool implements Callable<Integer> {
    @Unmatched
    private List<String> arguments = new ArrayList<>();

    abstract void run(String[] args) throws Exception;

    @Override
    public final Integer call() throws Exception {
        run(arguments.toArray(String[]::new));
        return ExitCode.OK;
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
}
