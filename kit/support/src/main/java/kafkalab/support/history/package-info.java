/** A record of what consumers did, and the checker that judges it. */
@NullMarked
package kafkalab.support.history;

import org.jspecify.annotations.NullMarked;
