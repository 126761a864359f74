/** Choosing partitions by hand. */
@NullMarked
package kafkalab.subscribe.experiments.assigning;

import org.jspecify.annotations.NullMarked;
