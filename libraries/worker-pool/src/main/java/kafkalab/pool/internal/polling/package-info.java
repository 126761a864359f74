/** The poll thread: fetching, ownership, commits and monitoring. Not API. */
@NullMarked
package kafkalab.pool.internal.polling;

import org.jspecify.annotations.NullMarked;
