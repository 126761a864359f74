/** The read-topic tool. */
@NullMarked
package kafkalab.deserializers.reader;

import org.jspecify.annotations.NullMarked;
