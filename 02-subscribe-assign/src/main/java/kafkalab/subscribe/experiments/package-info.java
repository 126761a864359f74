/** The experiments of lesson 02. Each answers one question. */
@NullMarked
package kafkalab.subscribe.experiments;

import org.jspecify.annotations.NullMarked;
