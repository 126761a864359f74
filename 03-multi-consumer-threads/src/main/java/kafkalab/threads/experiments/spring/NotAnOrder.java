package kafkalab.threads.experiments.spring;

/**
 * A harmless stand-in for any class on the class path that a consumer never meant to create. It is kept out of the
 * package of {@code Order}, because Spring always trusts the package of the type that you ask for.
 */
public record NotAnOrder(int id, String item) {}
