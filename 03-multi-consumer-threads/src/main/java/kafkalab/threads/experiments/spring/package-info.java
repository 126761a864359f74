/** Experiments on the Spring Boot application and its deserializer. */
@NullMarked
package kafkalab.threads.experiments.spring;

import org.jspecify.annotations.NullMarked;
