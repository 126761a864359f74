/** The command line that every lesson's main shares. */
@NullMarked
package kafkalab.support.run;

import org.jspecify.annotations.NullMarked;
