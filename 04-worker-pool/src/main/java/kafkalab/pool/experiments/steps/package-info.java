/** The way to the pool, in steps. The first three are named for their flaws: do not copy them. */
@NullMarked
package kafkalab.pool.experiments.steps;

import org.jspecify.annotations.NullMarked;
