package kafkalab.benchmark.speed;

import static java.util.stream.Collectors.joining;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import kafkalab.support.process.ChildJvm;

/** Carries measurements from a contender's JVM to the benchmark's, as one line. */
final class MeasuringTask {
    private static final String RESULT = "result ";

    private MeasuringTask() {}

    /** The whole of a child's main method. It ends the JVM, with the contender still running. */
    static void measure(String[] args, Function<ContenderPlan, Map<Metric, Double>> measurement) {
        ChildJvm.followParent(command -> {});
        try {
            System.out.println(measurement.apply(ContenderPlan.of(args)).entrySet().stream()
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
