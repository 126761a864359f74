/** Where more threads or more partitions stop helping. */
@NullMarked
package kafkalab.threads.experiments.scaling;

import org.jspecify.annotations.NullMarked;
