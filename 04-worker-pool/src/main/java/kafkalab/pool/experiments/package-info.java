/** The experiments of lesson 04. They need the lab's support module; the pool itself does not. */
@NullMarked
package kafkalab.pool.experiments;

import org.jspecify.annotations.NullMarked;
