/** What a rebalance costs, and what sets one off. */
@NullMarked
package kafkalab.threads.experiments.rebalances;

import org.jspecify.annotations.NullMarked;
