/** The experiments of lesson 01, one question each. */
@NullMarked
package kafkalab.deserializers.experiments;

import org.jspecify.annotations.NullMarked;
