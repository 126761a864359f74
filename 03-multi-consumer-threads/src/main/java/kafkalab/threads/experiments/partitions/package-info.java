/** Which member gets which partition, and which partition gets which record. */
@NullMarked
package kafkalab.threads.experiments.partitions;

import org.jspecify.annotations.NullMarked;
