package kafkalab.benchmark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Repeated measurements of one thing. For one thread. */
public final class Samples {
    private final List<Double> values = new ArrayList<>();

    public void add(double value) {
        values.add(value);
    }

    public double median() {
        return (at((values.size() - 1) / 2) + at(values.size() / 2)) / 2;
    }

    /** The smallest value that this share of all the values does not exceed. */
    public double percentile(double share) {
        return at(Math.max(0, (int) Math.ceil(share * values.size()) - 1));
    }

    public double min() {
        return Collections.min(values);
    }

    public double max() {
        return Collections.max(values);
    }

    private double at(int rank) {
        Collections.sort(values);
        return values.get(rank);
    }
}
