/** The classic handler and worker, made right. Copy the two files: they need only kafka-clients and SLF4J. */
@NullMarked
package kafkalab.pool.plain;

import org.jspecify.annotations.NullMarked;
