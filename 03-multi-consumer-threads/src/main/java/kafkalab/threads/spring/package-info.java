/** The same group in Spring Boot, configured by {@code application.yaml}. */
@NullMarked
package kafkalab.threads.spring;

import org.jspecify.annotations.NullMarked;
