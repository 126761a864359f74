package kafkalab.trial.stage;

import java.util.List;
import java.util.Map;

/**
 * The consumer on trial: how to start it, and what it expects.
 *
 * @param command its words may hold placeholders, as may the values of {@code environment}
 * @param sample a record's value, with {@link #ID} where the lab is to put a number of its own
 * @param brokerPort 0 for any free one
 */
public record Candidate(
        List<String> command,
        Map<String, String> environment,
        String topic,
        String group,
        String deadLetterTopic,
        String sample,
        int brokerPort,
        boolean keepsKeyOrder) {
    public static final String ID = "{id}";
    public static final String TOPIC = "orders";
    public static final String GROUP = "shipping";
    public static final String DEAD_LETTER_TOPIC = "orders-dead-letters";
    public static final String SAMPLE = "{\"id\":\"" + ID + "\",\"item\":\"book\",\"cents\":1250}";
}
