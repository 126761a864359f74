package kafkalab.pool.internal.scheduling;

/**
 * A hold on a key, for one try at its first record. Any thread may report how it ended.
 *
 * @param number how often this owner has tried the record, counting this time
 * @param start this attempt's place among all that the pool has started
 * @param isProbe whether it was started to see if an outage is over
 */
public record Attempt<K, V>(Lane<K, V> lane, Task<K, V> task, int number, long start, boolean isProbe) {}
