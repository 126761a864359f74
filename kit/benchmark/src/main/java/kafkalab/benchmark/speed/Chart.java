package kafkalab.benchmark.speed;

import com.google.errorprone.annotations.FormatMethod;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import kafkalab.benchmark.speed.contenders.Contender;

/** Draws a section as SVG bars: a row of panels for each scenario, with speed on the left and CPU on the right. */
final class Chart {
    private static final List<Metric> COLUMNS = List.of(Metric.RATE, Metric.CPU);
    private static final int MARGIN = 16;
    private static final int LABELS = 120;
    private static final int LONGEST_BAR = 220;
    private static final int PANEL_WIDTH = LABELS + LONGEST_BAR + 80;
    private static final int LINE = 18;

    private final StringBuilder svg = new StringBuilder();
    private final Section section;
    private final Results results;

    private Chart(Section section, Results results) {
        this.section = section;
        this.results = results;
    }

    static String draw(Section section, Results results, String caption) {
        return new Chart(section, results).draw(caption);
    }

    private String draw(String caption) {
        int panelHeight = (section.contenders().size() + 2) * LINE;
        int height = section.scenarios().size() * panelHeight + 2 * MARGIN + LINE;
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif'"
                        + " font-size='12' fill='#24292f' role='img'>",
                COLUMNS.size() * PANEL_WIDTH + 2 * MARGIN, height);
        add("<title>Records a second and CPU a record, for each workload and contender</title>");
        add("<rect width='100%%' height='100%%' fill='white'/>");
        int top = MARGIN;
        for (Scenario scenario : section.scenarios()) {
            for (Metric metric : COLUMNS) {
                panel(scenario, metric, MARGIN + COLUMNS.indexOf(metric) * PANEL_WIDTH, top);
            }
            top += panelHeight;
        }
        add("<text x='%d' y='%d' fill='#57606a'>%s</text>", MARGIN, height - MARGIN, caption);
        add("</svg>");
        return svg.toString();
    }

    private void panel(Scenario scenario, Metric metric, int left, int top) {
        add(
                "<text x='%d' y='%d'><tspan font-weight='bold'>%s</tspan>: %s (%s is better)</text>",
                left, top + 12, scenario.name(), metric.title, metric == Metric.RATE ? "more" : "less");
        double largest = section.contenders().stream()
                .flatMap(contender -> results.figure(scenario, contender, metric).stream())
                .reduce(Double.MIN_VALUE, Math::max);
        int y = top;
        for (Contender contender : section.contenders()) {
            y += LINE;
            add("<text x='%d' y='%d'>%s</text>", left, y + 12, contender.label());
            Optional<Double> value = results.figure(scenario, contender, metric);
            if (value.isPresent()) {
                bar(contender, left + LABELS, y, value.get() / largest, metric.format(value.get()));
            } else {
                add("<text x='%d' y='%d' fill='#57606a'>not comparable: smaller input</text>", left + LABELS, y + 12);
            }
        }
    }

    private void bar(Contender contender, int x, int y, double share, String label) {
        double length = Math.max(1, LONGEST_BAR * share);
        String colour = contender == Contender.POOL ? "#0969da" : "#afb8c1";
        add("<rect x='%d' y='%d' width='%.1f' height='13' fill='%s'/>", x, y + 1, length, colour);
        add("<text x='%.1f' y='%d'>%s</text>", x + length + 5, y + 12, label);
    }

    @FormatMethod
    private void add(String format, Object... args) {
        svg.append(String.format(Locale.ROOT, format, args)).append('\n');
    }
}
