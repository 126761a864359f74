/** The pool with a stuck record, a bad record, a rebalance and a crash. */
@NullMarked
package kafkalab.pool.experiments.failures;

import org.jspecify.annotations.NullMarked;
