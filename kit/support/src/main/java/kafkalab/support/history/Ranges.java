package kafkalab.support.history;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Writes numbers briefly: 3, 17-19, 25. */
public final class Ranges {
    private static final int MOST_SHOWN = 8;

    private Ranges() {}

    public static String of(Collection<? extends Number> numbers) {
        long[] sorted = numbers.stream()
                .mapToLong(Number::longValue)
                .sorted()
                .distinct()
                .toArray();
        List<String> ranges = new ArrayList<>();
        int next = 0;
        while (next < sorted.length && ranges.size() < MOST_SHOWN) {
            int first = next++;
            while (next < sorted.length && sorted[next] == sorted[next - 1] + 1) {
                next++;
            }
            ranges.add(next - first == 1 ? Long.toString(sorted[first]) : sorted[first] + "-" + sorted[next - 1]);
        }
        String rest = next < sorted.length ? " and " + (sorted.length - next) + " more" : "";
        return ranges.isEmpty() ? "none" : String.join(", ", ranges) + rest;
    }
}
