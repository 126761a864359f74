/** Experiments on taking effect exactly once: two ways to miss it, and two kinds of transaction that reach it. */
@NullMarked
package kafkalab.oldvsnew.experiments.exactlyonce;

import org.jspecify.annotations.NullMarked;
