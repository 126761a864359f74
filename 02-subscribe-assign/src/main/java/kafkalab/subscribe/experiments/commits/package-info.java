/** Where a commit goes, and what a failure then costs. */
@NullMarked
package kafkalab.subscribe.experiments.commits;

import org.jspecify.annotations.NullMarked;
