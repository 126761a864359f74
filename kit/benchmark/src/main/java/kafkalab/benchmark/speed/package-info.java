/** Measures the pool against its peers. Start reading at {@link kafkalab.benchmark.speed.SpeedRun}. */
@NullMarked
package kafkalab.benchmark.speed;

import org.jspecify.annotations.NullMarked;
