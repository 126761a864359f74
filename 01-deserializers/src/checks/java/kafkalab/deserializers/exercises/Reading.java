package kafkalab.deserializers.exercises;

/** One measurement from a thermometer. The temperature is in tenths of a degree. */
public record Reading(int sensor, int tenths, String place) {}
