/** Lesson 05: the old Scala consumers beside today's, and exactly-once. */
@NullMarked
package kafkalab.oldvsnew;

import org.jspecify.annotations.NullMarked;
