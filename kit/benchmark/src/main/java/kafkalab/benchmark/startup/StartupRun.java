package kafkalab.benchmark.startup;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import kafkalab.benchmark.Machine;
import kafkalab.benchmark.Samples;
import kafkalab.deserializers.ConsumerMain;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.run.Commands;
import kafkalab.support.run.WithHelp;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The start-up benchmark: whole processes, taking turns. */
@Command(
        name = "run startup",
        description = "Times the lab's first experiment against the same program on Spring's embedded broker.")
public final class StartupRun extends WithHelp implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--runs", paramLabel = "N", description = "Timed runs of each program. Default 5.")
    private int runs = 5;

    public static void main(String[] args) {
        System.exit(Commands.withCalmErrors(new CommandLine(new StartupRun())).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        if (runs < 1) {
            throw new ParameterException(spec.commandLine(), "--runs must be 1 or more.");
        }
        PrivateNetwork.require();
        String lab = Machine.checkout().resolve("lab").toString();
        Program spring = Program.java("Spring's broker, no JVM flags", List.of(), SpringFirstRecord.class);
        List<Program> programs = List.of(
                new Program("`./lab run 1 first-record`", List.of(lab, "run", "1", "first-record")),
                Program.java("The same main, no JVM flags", List.of(), ConsumerMain.class, "first-record"),
                spring,
                Program.java("Spring's broker, quick-start flags", ChildJvm.QUICK_START, SpringFirstRecord.class));
        Map<Program, Samples> seconds = measure(programs);
        double baseline = seconds.getOrDefault(spring, new Samples()).median();

        System.out.println("Medians of " + runs + " on " + Machine.describe());
        System.out.println();
        System.out.println("| Whole process | Seconds | Range | Times as fast as Spring's |");
        System.out.println("| --- | --: | --: | --: |");
        seconds.forEach((program, took) -> System.out.printf(
                Locale.ROOT,
                "| %s | %.2f | %.2f to %.2f | %.2f |%n",
                program.name(),
                took.median(),
                took.min(),
                took.max(),
                baseline / took.median()));
        return 0;
    }

    private Map<Program, Samples> measure(List<Program> programs) throws IOException {
        Map<Program, Samples> seconds = new LinkedHashMap<>();
        for (Program program : programs) {
            program.time(); // Not counted: it fills the file cache, and lets the lab write its class-data archive.
            seconds.put(program, new Samples());
        }
        List<Map.Entry<Program, Samples>> order = new ArrayList<>(seconds.entrySet());
        for (int run = 0; run < runs; run++) {
            for (Map.Entry<Program, Samples> turn : order) {
                turn.getValue().add(turn.getKey().time());
            }
            Collections.rotate(order, -1);
        }
        return seconds;
    }
}
