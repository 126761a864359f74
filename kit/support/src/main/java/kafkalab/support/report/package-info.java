/** The HTML page that {@code --report} writes. */
@NullMarked
package kafkalab.support.report;

import org.jspecify.annotations.NullMarked;
