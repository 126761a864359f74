/** What threads can share, and how a group of them starts and stops. */
@NullMarked
package kafkalab.threads.experiments.threads;

import org.jspecify.annotations.NullMarked;
