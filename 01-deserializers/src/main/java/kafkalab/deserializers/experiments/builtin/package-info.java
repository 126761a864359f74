/** Kafka's own deserializers. */
@NullMarked
package kafkalab.deserializers.experiments.builtin;

import org.jspecify.annotations.NullMarked;
