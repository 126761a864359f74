/** What a run owns in the operating system: its folder, its log and its child JVMs. */
@NullMarked
package kafkalab.support.process;

import org.jspecify.annotations.NullMarked;
