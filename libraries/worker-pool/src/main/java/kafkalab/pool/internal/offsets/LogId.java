package kafkalab.pool.internal.offsets;

import org.apache.kafka.common.Uuid;

/**
 * Says which log an offset belongs to. A topic's name does not: it can be deleted and created again.
 *
 * @param cluster a hash of the cluster's id, which itself can be any text
 */
public record LogId(int cluster, Uuid topic) {}
