/**
 * The way to the pool, in steps. The first three are broken on purpose and named for their flaw: do not copy them.
 */
@NullMarked
package kafkalab.pool.experiments.steps;

import org.jspecify.annotations.NullMarked;
