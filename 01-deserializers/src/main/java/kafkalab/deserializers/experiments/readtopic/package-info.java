/** The read-topic tool. */
@NullMarked
package kafkalab.deserializers.experiments.readtopic;

import org.jspecify.annotations.NullMarked;
