/** Times the lab's first experiment against the same program on Spring's embedded broker. */
@NullMarked
package kafkalab.benchmark.startup;

import org.jspecify.annotations.NullMarked;
