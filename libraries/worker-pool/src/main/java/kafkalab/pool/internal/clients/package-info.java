/** Kafka's clients: their settings, and what the pool can learn from them. Not API. */
@NullMarked
package kafkalab.pool.internal.clients;

import org.jspecify.annotations.NullMarked;
