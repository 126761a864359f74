/** The old consumers at work, on Kafka 1.1.1 and ZooKeeper. This code runs only in a child JVM of lesson 05. */
@NullMarked
package kafkalab.scalaera;

import org.jspecify.annotations.NullMarked;
