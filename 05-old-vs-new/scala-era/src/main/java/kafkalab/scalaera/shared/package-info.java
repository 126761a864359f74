/** What both JVMs use. Nothing here may name a class of Kafka 1.1.1, Scala or ZooKeeper. */
@NullMarked
package kafkalab.scalaera.shared;

import org.jspecify.annotations.NullMarked;
