/** Deserializers of your own. */
@NullMarked
package kafkalab.deserializers.experiments.custom;

import org.jspecify.annotations.NullMarked;
