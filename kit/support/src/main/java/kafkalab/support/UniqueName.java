package kafkalab.support;

import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** Names that two learners can use on one cluster at the same time. */
final class UniqueName {
    private UniqueName() {}

    static String of(String hint) {
        return "lab-" + hint + "-"
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
    }
}
