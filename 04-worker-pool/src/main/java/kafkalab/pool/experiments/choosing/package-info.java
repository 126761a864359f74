/** A pool against one consumer per thread. */
@NullMarked
package kafkalab.pool.experiments.choosing;

import org.jspecify.annotations.NullMarked;
