/** Which broker a client talks to, and what happens when that broker stops. */
@NullMarked
package kafkalab.oldvsnew.experiments.leaders;

import org.jspecify.annotations.NullMarked;
