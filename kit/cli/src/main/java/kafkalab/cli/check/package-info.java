/** {@code lab check} and {@code lab hint}. */
@NullMarked
package kafkalab.cli.check;

import org.jspecify.annotations.NullMarked;
