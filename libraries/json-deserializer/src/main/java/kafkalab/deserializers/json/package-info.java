/** The Jackson set-up behind JsonDeserializer. */
@NullMarked
package kafkalab.deserializers.json;

import org.jspecify.annotations.NullMarked;
