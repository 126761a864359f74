/** Calm output that suits any console. */
@NullMarked
package kafkalab.support.console;

import org.jspecify.annotations.NullMarked;
