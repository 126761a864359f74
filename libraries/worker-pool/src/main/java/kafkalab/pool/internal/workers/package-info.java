/** Running a record, and what follows when it fails. Not API. */
@NullMarked
package kafkalab.pool.internal.workers;

import org.jspecify.annotations.NullMarked;
