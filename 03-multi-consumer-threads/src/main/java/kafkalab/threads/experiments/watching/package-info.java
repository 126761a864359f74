/** A group to watch from a second terminal. */
@NullMarked
package kafkalab.threads.experiments.watching;

import org.jspecify.annotations.NullMarked;
