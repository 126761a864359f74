/** The lesson's experiments, with a package for each part of the chapter. */
@NullMarked
package kafkalab.oldvsnew.experiments;

import org.jspecify.annotations.NullMarked;
