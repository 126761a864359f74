/** Getting from the old consumer to today's. */
@NullMarked
package kafkalab.oldvsnew.experiments.moving;

import org.jspecify.annotations.NullMarked;
