/** One consumer per thread. The group and its members need only kafka-clients and SLF4J. */
@NullMarked
package kafkalab.threads;

import org.jspecify.annotations.NullMarked;
