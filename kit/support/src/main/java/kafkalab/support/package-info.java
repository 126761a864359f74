/** What a lesson is made of: experiments, the lab that they run in, and deadlines. */
@NullMarked
package kafkalab.support;

import org.jspecify.annotations.NullMarked;
