package kafkalab.benchmark.startup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;
import kafkalab.support.process.RunFolder;

/** A command that starts a broker, sends "hello", reads it back and stops. */
record Program(String name, List<String> command) {
    private static final String PROOF = "decoded: hello";

    /** On this JVM's class path, which the run script puts in the environment. */
    static Program java(String name, List<String> flags, Class<?> main, String... args) {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        return new Program(
                name,
                Stream.of(List.of(java.toString()), flags, List.of(main.getName()), List.of(args))
                        .flatMap(List::stream)
                        .toList());
    }

    /** Runs it once, and returns the seconds from the start of the process to its end. */
    double time() throws IOException {
        Path output = RunFolder.get().resolve("output.txt");
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            int exitCode = Deadline.get(name + " to end", process.onExit()).exitValue();
            double seconds = (double) (System.nanoTime() - start) / 1e9;
            String printed = Files.readString(output);
            if (exitCode != 0 || !printed.contains(PROOF)) {
                throw new LabException(name + " should print \"" + PROOF + "\" and exit with 0. It exited with "
                        + exitCode + " after printing:\n" + printed);
            }
            return seconds;
        } finally {
            process.destroyForcibly();
        }
    }
}
