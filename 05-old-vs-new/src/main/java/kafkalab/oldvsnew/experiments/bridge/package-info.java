/** Starts the child JVM that holds Kafka 1.1.1 and ZooKeeper, and talks to it. */
@NullMarked
package kafkalab.oldvsnew.experiments.bridge;

import org.jspecify.annotations.NullMarked;
