/** The trial: scenarios for any consumer in any language, and the verdict on each. */
@NullMarked
package kafkalab.trial;

import org.jspecify.annotations.NullMarked;
