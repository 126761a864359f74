/** JUnit support: a lab for each test, on one broker per JVM. */
@NullMarked
package kafkalab.support.junit;

import org.jspecify.annotations.NullMarked;
