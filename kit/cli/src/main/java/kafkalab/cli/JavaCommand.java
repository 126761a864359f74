package kafkalab.cli;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import kafkalab.support.process.LabLog;
import kafkalab.support.run.WithHelp;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The program runs in this JVM, not in a child, so a signal to the command is a signal to the program. */
@Command(name = "java", description = "Run one Java source file, with Kafka's client and the lab's libraries.")
final class JavaCommand extends WithHelp implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "FILE.java", description = "It has a static main method.")
    private Path file = Path.of("");

    @Parameters(index = "1..*", paramLabel = "ARG", description = "For that method.")
    private List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() throws InterruptedException, IllegalAccessException {
        if (!file.toString().endsWith(".java") || !Files.isRegularFile(file)) {
            throw new ParameterException(spec.commandLine(), "There is no Java source file " + file + ".");
        }
        SourceProgram program = SourceProgram.compile(file);
        Method main = program.mainMethod();
        LabLog.showForAProgram();
        Thread.currentThread().setContextClassLoader(program);
        try {
            main.invoke(null, (Object) arguments.toArray(String[]::new));
            return ExitCode.OK;
        } catch (InvocationTargetException e) {
            Thread thread = Thread.currentThread();
            thread.getUncaughtExceptionHandler().uncaughtException(thread, e.getCause());
            return ExitCode.SOFTWARE;
        } finally {
            awaitOtherThreads();
        }
    }

    /** As under the java command, a program lasts as long as a thread that is no daemon. So this has no deadline. */
    private static void awaitOtherThreads() throws InterruptedException {
        Thread.interrupted();
        for (Optional<Thread> other = anotherThread(); other.isPresent(); other = anotherThread()) {
            other.get().join();
        }
    }

    private static Optional<Thread> anotherThread() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !thread.isDaemon() && !thread.equals(Thread.currentThread()))
                .findAny();
    }
}
