/** Programs that measure the worker pool and the lab. The script {@code 04-worker-pool/benchmark/run} starts them. */
@NullMarked
package kafkalab.benchmark;

import org.jspecify.annotations.NullMarked;
