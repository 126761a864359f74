package kafkalab.support.console;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows under a header, for {@link Narrator#table}. The last column wraps to fit the line. */
public final class Table {
    private static final String GAP = "  ";
    private static final int NARROWEST_LAST_COLUMN = 24;

    private final List<List<String>> rows = new ArrayList<>();

    public Table(String... header) {
        rows.add(List.of(header));
    }

    public Table row(@Nullable Object... cells) {
        if (cells.length != rows.get(0).size()) {
            throw new IllegalArgumentException(cells.length + " cells do not fit the header " + rows.get(0));
        }
        rows.add(Arrays.stream(cells).map(String::valueOf).toList());
        return this;
    }

    List<String> lines(int width, UnaryOperator<String> printable) {
        List<List<String>> cells = new ArrayList<>();
        rows.forEach(row -> cells.add(row.stream().map(printable).toList()));
        cells.add(
                1,
                cells.get(0).stream().map(title -> "-".repeat(title.length())).toList());
        int last = rows.get(0).size() - 1;
        int[] widths = IntStream.range(0, last)
                .map(column -> cells.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        List<String> lines = new ArrayList<>();
        for (List<String> row : cells) {
            StringBuilder left = new StringBuilder();
            for (int column = 0; column < last; column++) {
                String cell = row.get(column);
                left.append(cell)
                        .append(" ".repeat(widths[column] - cell.length()))
                        .append(GAP);
            }
            lines.addAll(
                    Wrap.lines(left.toString(), row.get(last), Math.max(width, left.length() + NARROWEST_LAST_COLUMN)));
        }
        return lines;
    }
}
