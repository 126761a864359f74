/** Runs an exercise against an answer, and words the feedback. */
@NullMarked
package kafkalab.support.exercise;

import org.jspecify.annotations.NullMarked;
