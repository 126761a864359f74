package kafkalab.deserializers.exercises;

/** An amount in the smallest unit of its currency. A refund is negative. */
public record Payment(long cents, String currency) {}
