/** What has come since the Java consumer: the KIP-848 group protocol, and share groups. */
@NullMarked
package kafkalab.oldvsnew.experiments.whatisnew;

import org.jspecify.annotations.NullMarked;
