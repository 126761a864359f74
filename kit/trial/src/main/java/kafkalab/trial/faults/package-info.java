/** What the fault run and the trial do to processes, brokers, groups and topics. */
@NullMarked
package kafkalab.trial.faults;

import org.jspecify.annotations.NullMarked;
