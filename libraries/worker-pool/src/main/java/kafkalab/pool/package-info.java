/**
 * One consumer, many workers: at least once, in key order, with no repeats on a clean handover. Start at
 * {@link kafkalab.pool.ConsumerThreadHandler}. This package is the whole API.
 */
@NullMarked
package kafkalab.pool;

import org.jspecify.annotations.NullMarked;
