/** Why a consumer has one way of choosing at a time. */
@NullMarked
package kafkalab.subscribe.experiments.modes;

import org.jspecify.annotations.NullMarked;
