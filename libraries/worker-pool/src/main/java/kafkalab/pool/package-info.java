/**
 * One consumer, many workers: at least once, in key order, with no repeats on a clean handover. Start at
 * {@link kafkalab.pool.ConsumerThreadHandler}.
 *
 * <p>Apart from {@code ConsumerMain}, which runs the lesson, this package needs only kafka-clients and SLF4J.
 */
@NullMarked
package kafkalab.pool;

import org.jspecify.annotations.NullMarked;
