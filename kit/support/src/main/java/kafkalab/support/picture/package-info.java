/** Pictures of a history. */
@NullMarked
package kafkalab.support.picture;

import org.jspecify.annotations.NullMarked;
