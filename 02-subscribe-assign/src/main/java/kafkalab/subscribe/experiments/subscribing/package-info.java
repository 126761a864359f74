/** Choosing topics by name or by pattern. */
@NullMarked
package kafkalab.subscribe.experiments.subscribing;

import org.jspecify.annotations.NullMarked;
