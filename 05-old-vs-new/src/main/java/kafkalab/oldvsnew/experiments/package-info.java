/** Each experiment puts one question to Kafka 1.1.1 and to today's Kafka. */
@NullMarked
package kafkalab.oldvsnew.experiments;

import org.jspecify.annotations.NullMarked;
