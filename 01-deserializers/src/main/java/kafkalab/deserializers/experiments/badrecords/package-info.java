/** Records that cannot be decoded. */
@NullMarked
package kafkalab.deserializers.experiments.badrecords;

import org.jspecify.annotations.NullMarked;
