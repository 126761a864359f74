package kafkalab.support.picture;

import java.util.Locale;

/** What a shape in a {@link Chart} stands for. Each has a form or a pattern of its own, as well as a colour. */
enum ShapeKind {
    OWNER("band: who owns the partition", false),
    FINISHED("processed", false),
    UNFINISHED("started, not finished", false),
    FAILED("failed", true),
    REPEATED("processed again", false),
    LOST("lost", false),
    COMMIT("commit", true),
    STAIRCASE("commit point: where the next owner would start", true),
    COMMITTED("committed: a bar in here would be lost in a crash", false),
    REBALANCE("rebalance", true),
    CRASH("crash or eviction", true);

    private final String meaning;
    private final boolean symbol;

    ShapeKind(String meaning, boolean symbol) {
        this.meaning = meaning;
        this.symbol = symbol;
    }

    String meaning() {
        return meaning;
    }

    String css() {
        return name().toLowerCase(Locale.ROOT);
    }

    Chart.Key key() {
        return new Chart.Key(css(), symbol, meaning);
    }
}
