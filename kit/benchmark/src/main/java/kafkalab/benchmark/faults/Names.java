package kafkalab.benchmark.faults;

import java.io.Serializable;

/** The topics and the group of one scenario. */
record Names(String topic, String deadLetterTopic, String group) implements Serializable {}
