/** A network between clients and the lab's brokers that can go silent. */
@NullMarked
package kafkalab.support.network;

import org.jspecify.annotations.NullMarked;
