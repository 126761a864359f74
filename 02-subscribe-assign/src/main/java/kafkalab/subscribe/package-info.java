/** Lesson 02: how a consumer chooses what to read, and how a group remembers what it has read. */
@NullMarked
package kafkalab.subscribe;

import org.jspecify.annotations.NullMarked;
