/** Which offsets are finished, and how a commit stores that. Not API. */
@NullMarked
package kafkalab.pool.internal.offsets;

import org.jspecify.annotations.NullMarked;
