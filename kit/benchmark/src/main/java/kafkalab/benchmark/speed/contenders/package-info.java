/** The six ways to consume that the benchmark compares, each with its settings. */
@NullMarked
package kafkalab.benchmark.speed.contenders;

import org.jspecify.annotations.NullMarked;
