package kafkalab.trial;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import kafkalab.support.Skipped;
import kafkalab.trial.stage.Stage;

/** Shuffled rounds of the other scenarios on one broker and group, so that each meets what the last left behind. */
public record Soak(Duration length, long seed) {
    public static final Soak USUAL = new Soak(Duration.ofMinutes(2), 1);

    private static final int MOST_RECORDS_BEFORE_THE_FAULT = 15;

    /** Stops early once a script has left a fault behind. {@code begun} hears of each scenario. */
    void play(Stage stage, List<Scenario> possible, Consumer<Scenario> begun) {
        Random random = new Random(seed);
        List<Scenario> round = new ArrayList<>(possible);
        long end = System.nanoTime() + length.toNanos();
        while (true) {
            Collections.shuffle(round, random);
            for (Scenario scenario : List.copyOf(round)) {
                begun.accept(scenario);
                stage.ledger.note("next comes " + scenario);
                try {
                    new Scripts(stage, random.nextInt(Stage.PARTITIONS), random.nextInt(MOST_RECORDS_BEFORE_THE_FAULT))
                            .play(scenario);
                } catch (Skipped cannotRun) {
                    round.remove(scenario);
                }
                if (System.nanoTime() - end > 0 || !Finding.in(stage.ledger).isEmpty()) {
                    return;
                }
            }
        }
    }
}
