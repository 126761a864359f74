/** The {@code lab} command. */
@NullMarked
package kafkalab.cli;

import org.jspecify.annotations.NullMarked;
