/** Which record runs next. The one place where the poll thread and the workers meet. Not API. */
@NullMarked
package kafkalab.pool.internal.scheduling;

import org.jspecify.annotations.NullMarked;
