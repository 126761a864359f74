package kafkalab.support.run;

import picocli.CommandLine.Option;

/** A command that takes {@code --help}. picocli's own pair of options would add a {@code --version} to each. */
public abstract class WithHelp {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;
}
