/** What more workers gain, and what the order of a key costs. */
@NullMarked
package kafkalab.pool.experiments.speed;

import org.jspecify.annotations.NullMarked;
