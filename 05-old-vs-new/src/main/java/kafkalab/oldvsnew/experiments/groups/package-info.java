/** Where membership, offsets, records and threads live, in each era. */
@NullMarked
package kafkalab.oldvsnew.experiments.groups;

import org.jspecify.annotations.NullMarked;
