/** One contract for the three poll loops: ConsumerGroup, the worker pool and SqlConsumer, on a real broker. */
package kafkalab.contract;
