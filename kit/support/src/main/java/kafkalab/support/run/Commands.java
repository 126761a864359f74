package kafkalab.support.run;

import java.io.PrintWriter;
import kafkalab.support.LabException;
import kafkalab.support.cluster.FatalErrors;
import kafkalab.support.console.Terminal;
import kafkalab.support.process.LabLog;
import kafkalab.support.process.Shutdown;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;

/** How every command of the lab ends: 0 if all went well, 1 with one message if it failed, 2 for bad usage. */
public final class Commands {
    private Commands() {}

    public static CommandLine withCalmErrors(CommandLine command) {
        return command.setExpandAtFiles(false)
                .setUsageHelpWidth(Terminal.WIDTH)
                .setParameterExceptionHandler((problem, args) -> badUsage(problem))
                .setExecutionExceptionHandler((failure, failed, parsed) -> failed(failure, failed.getErr()));
    }

    private static int badUsage(ParameterException problem) {
        CommandLine command = problem.getCommandLine();
        print(command.getErr(), String.valueOf(problem.getMessage()));
        command.getErr().println("See: " + command.getCommandSpec().qualifiedName() + " --help");
        return ExitCode.USAGE;
    }

    private static int failed(Exception failure, PrintWriter err) {
        if (Shutdown.hasBegun()) {
            return ExitCode.SOFTWARE; // Ctrl-C caused it, and the user knows that.
        }
        Thread.interrupted();
        if (!(failure instanceof LabException)) {
            LoggerFactory.getLogger(Commands.class).error("The run failed", failure);
        }
        print(err, explain(failure));
        if (LabLog.hasContent()) {
            print(err, LabLog.keep());
        }
        return ExitCode.SOFTWARE;
    }

    static String explain(Throwable failure) {
        // What an experiment sees of a dead broker is only a symptom.
        return FatalErrors.first().orElseGet(() -> describe(failure));
    }

    private static String describe(Throwable failure) {
        if (failure instanceof LabException) {
            return String.valueOf(failure.getMessage());
        }
        Throwable cause = LabException.rootCause(failure);
        return "The run failed: " + failure + (cause.equals(failure) ? "" : "\nCaused by: " + cause);
    }

    private static void print(PrintWriter err, String message) {
        Terminal terminal = Terminal.standardOutput();
        message.lines().map(terminal::printable).forEach(err::println);
        err.flush();
    }
}
