package kafkalab.benchmark.speed;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.stream.Stream;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.ChildTask;

/** Takes a measurement in a contender's JVM, and carries it to the benchmark's as one line. */
record MeasuringTask(ContenderPlan plan, Measurement measurement) implements ChildTask {
    private static final String RESULT = "result ";

    interface Measurement extends Serializable {
        Map<Metric, Double> take(ContenderPlan plan);
    }

    /** Ends the JVM, with the contender still running. */
    @Override
    public void run(BlockingQueue<String> fromParent) {
        try {
            System.out.println(measurement.take(plan).entrySet().stream()
                    .map(entry -> entry.getKey() + "=" + entry.getValue())
                    .collect(joining(" ", RESULT, "")));
        } catch (RuntimeException | Error failure) {
            failure.printStackTrace(System.out);
            System.exit(1);
        }
        System.exit(0);
    }

    static Map<Metric, Double> resultOf(ChildJvm child) {
        Map<Metric, Double> result = new EnumMap<>(Metric.class);
        Stream.of(child.awaitLine(RESULT).split(" "))
                .map(entry -> entry.split("="))
                .forEach(entry -> result.put(Metric.valueOf(entry[0]), Double.valueOf(entry[1])));
        child.awaitExit(); // A profiler writes its file at exit.
        return result;
    }
}
