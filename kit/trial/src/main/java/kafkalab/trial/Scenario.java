package kafkalab.trial;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What a consumer can be put through. {@link Scripts} has the steps. */
public enum Scenario {
    SLOW_RECORD("One record is slow, and later ones have its key."),
    CRASH("The process is killed with a record in hand."),
    OUTAGE("The service answers 503 for a while."),
    DEPLOY("SIGTERM comes early in a batch."),
    REBALANCE("A member joins and one leaves, with work in hand."),
    FREEZE("The process is frozen until the group has evicted it."),
    BROKER_RESTART("The leader and coordinator restarts."),
    NEW_PARTITION("A partition is added, and has records before the group sees it."),
    POISON("One record always gets 422, and one is not JSON."),
    ABORTED("A transaction is aborted."),
    SOAK("All of the others, over and over, in an order that the seed chooses.");

    public final String description;

    Scenario(String description) {
        this.description = description;
    }

    /** Those that run when none is named. */
    public static List<Scenario> usual() {
        return Arrays.stream(values()).filter(scenario -> scenario != SOAK).toList();
    }

    public static Optional<Scenario> named(String name) {
        return Arrays.stream(values())
                .filter(scenario -> scenario.toString().equals(name))
                .findFirst();
    }

    /** The signal that it needs besides SIGKILL. */
    Optional<String> signal() {
        return switch (this) {
            case DEPLOY, REBALANCE -> Optional.of("SIGTERM");
            case FREEZE -> Optional.of("SIGSTOP");
            default -> Optional.empty();
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
