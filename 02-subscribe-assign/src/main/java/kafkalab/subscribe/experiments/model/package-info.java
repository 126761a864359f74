/** Partitions, offsets and groups. */
@NullMarked
package kafkalab.subscribe.experiments.model;

import org.jspecify.annotations.NullMarked;
