/** The three parts that the lab plays around a consumer: Kafka, the orchestrator and the service downstream. */
@NullMarked
package kafkalab.trial.stage;

import org.jspecify.annotations.NullMarked;
