package kafkalab.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import kafkalab.cli.check.CheckCommand;
import kafkalab.cli.check.Checkout;
import kafkalab.cli.check.HintCommand;
import kafkalab.support.run.Commands;
import kafkalab.support.run.WithHelp;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The program behind the {@code lab} script. */
@Command(
        name = "lab",
        description = "Five lessons on Kafka consumers, on a real broker. Start with: lab run 1",
        synopsisSubcommandLabel = "COMMAND",
        footer = "%nExit codes: 0 fine, 1 a check or run failed, 2 bad usage.",
        subcommands = {
            ListCommand.class,
            RunCommand.class,
            CheckCommand.class,
            HintCommand.class,
            TrialCommand.class,
            JavaCommand.class,
            BrokerCommand.class,
            KafkaTool.Topics.class,
            KafkaTool.Groups.class,
            KafkaTool.Produce.class,
            KafkaTool.Consume.class
        })
public final class LabCommand extends WithHelp {
    private LabCommand() {}

    static CommandLine parser() {
        CommandLine lab = Commands.withCalmErrors(new CommandLine(new LabCommand()));
        // What follows the name of a lesson or a file is for that to parse.
        requireNonNull(lab.getSubcommands().get("run")).setStopAtPositional(true);
        requireNonNull(lab.getSubcommands().get("java")).setStopAtPositional(true);
        return lab;
    }

    /** What the user types to start the lab, from the top of the checkout or of the package. */
    static Path script() {
        return Path.of(Checkout.exists() ? "." : "bin", "lab");
    }

    public static void main(String[] args) {
        System.exit(parser().execute(args.length == 0 ? new String[] {"--help"} : args));
    }
}
