/** Programs that measure the worker pool and the lab. The script {@code kit/benchmark/run} starts them. */
@NullMarked
package kafkalab.benchmark;

import org.jspecify.annotations.NullMarked;
