package kafkalab.subscribe.exercises;

import java.util.regex.Pattern;

/**
 * A shop has one topic of orders for each region, named {@code SHOP.orders.REGION}. A region is two lower-case letters,
 * as in {@code acme.orders.eu}, and new regions open all the time. A shop's name may hold any character that a topic's
 * name may.
 *
 * <p>The service that subscribes with this pattern has begun to ship orders from its own dead-letter topic. Make the
 * pattern match that shop's regional order topics, and nothing else.
 */
public class MendPattern implements MendPatternExercise.OrderTopics {
    @Override
    public Pattern of(String shop) {
        return Pattern.compile(shop + ".orders.*");
    }
}
