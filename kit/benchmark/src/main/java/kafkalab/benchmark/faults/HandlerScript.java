package kafkalab.benchmark.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Random;
import org.apache.kafka.common.errors.SerializationException;

/** A record's value: it tells the handler how to behave, so the seed decides that too. */
enum HandlerScript {
    /** Longer than the drain timeout, so it can outlast a handover. */
    STALLS_LONG(50_000, 2_000, 0),
    STALLS(4_000, 250, 0),
    /** Long enough for its partition to be given up before the failure is reported. */
    STALLS_THEN_THROWS(2_000, 250, 1),
    ALWAYS_THROWS(5_000, 0, Integer.MAX_VALUE),
    UNDECODABLE(5_000, 0, Integer.MAX_VALUE),
    THROWS_TWICE(2_000, 0, 2),
    THROWS_ONCE(500, 0, 1),
    /** Enough for the next record of its key to overtake it, if nothing prevents that. */
    TAKES_A_MOMENT(20, 1, 0),
    QUICK(1, 0, 0),
    /** Never drawn, since it comes after {@link #QUICK}. See {@link TopicCreatedAgain}. */
    OF_THE_OLD_TOPIC(1, 0, 0);

    private final int oneIn;
    private final int millis;
    final int failures;

    HandlerScript(int oneIn, int millis, int failures) {
        this.oneIn = oneIn;
        this.millis = millis;
        this.failures = failures;
    }

    static HandlerScript draw(Random random) {
        for (HandlerScript script : values()) {
            if (random.nextInt(script.oneIn) == 0) {
                return script;
            }
        }
        throw new AssertionError("QUICK is drawn every time");
    }

    /** A deserializer. */
    static HandlerScript decode(String topic, byte[] value) {
        HandlerScript script = valueOf(new String(value, UTF_8));
        if (script == UNDECODABLE) {
            throw new SerializationException("A record of " + topic + " cannot be decoded, as planned");
        }
        return script;
    }

    Duration takes() {
        return Duration.ofMillis(millis);
    }

    /** Whether it belongs in the dead-letter topic. */
    boolean isBad() {
        return failures == Integer.MAX_VALUE;
    }
}
