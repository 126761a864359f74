/** The three kinds of cluster. Only this package uses Kafka's server classes. */
@NullMarked
package kafkalab.support.cluster;

import org.jspecify.annotations.NullMarked;
