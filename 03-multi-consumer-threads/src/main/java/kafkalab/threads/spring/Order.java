package kafkalab.threads.spring;

/** The JSON value of a record, as in <code>{"id":1,"item":"tea"}</code>. */
public record Order(int id, String item) {}
