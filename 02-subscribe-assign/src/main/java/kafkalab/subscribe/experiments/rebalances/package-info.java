/** How partitions move between members. */
@NullMarked
package kafkalab.subscribe.experiments.rebalances;

import org.jspecify.annotations.NullMarked;
