package kafkalab.cli;

import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.cluster.FatalErrors;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Progress;
import kafkalab.support.console.Terminal;
import kafkalab.support.process.LabLog;
import kafkalab.support.run.WithHelp;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "broker", description = "Run a broker on 127.0.0.1 until Ctrl-C. Its data goes with it.")
final class BrokerCommand extends WithHelp implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port to listen on. Default: 9092; 0 for any free one.")
    private int port = 9092;

    @Option(names = "--verbose", description = "Show Kafka's logs.")
    private boolean verbose;

    @Override
    public Integer call() throws InterruptedException {
        if (port < 0 || port > 65_535) {
            throw new ParameterException(spec.commandLine(), "--port takes a number up to 65535, not " + port + ".");
        }
        if (verbose) {
            LabLog.showOnConsole();
        }
        Narrator out = new Narrator(Terminal.standardOutput());
        FatalErrors.onFirst(Thread.currentThread()::interrupt);
        try (Progress progress = out.progress("starting");
                EmbeddedCluster broker = EmbeddedCluster.startOn(port)) {
            out.heading("Kafka is listening on " + broker.address() + ". Ctrl-C stops it and removes its data.");
            out.line(
                    "In another terminal: %s topics --bootstrap-server %s --list",
                    LabCommand.script(), broker.address());
            new CountDownLatch(1).await(); // Until Ctrl-C or a fatal error.
        }
        return ExitCode.OK;
    }
}
