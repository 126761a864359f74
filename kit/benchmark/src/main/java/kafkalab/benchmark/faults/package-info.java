/** Runs a group of real processes under seeded faults, and has the history checker judge what they did. */
@NullMarked
package kafkalab.benchmark.faults;

import org.jspecify.annotations.NullMarked;
