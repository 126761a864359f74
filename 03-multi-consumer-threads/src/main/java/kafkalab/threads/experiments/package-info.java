/** The experiments of lesson 03, and the few helpers that they share. */
@NullMarked
package kafkalab.threads.experiments;

import org.jspecify.annotations.NullMarked;
