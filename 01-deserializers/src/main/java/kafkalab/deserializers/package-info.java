/** Lesson 01: from bytes to values, and what to do with bytes that are not one. */
@NullMarked
package kafkalab.deserializers;

import org.jspecify.annotations.NullMarked;
