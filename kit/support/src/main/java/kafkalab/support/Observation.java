package kafkalab.support;

import kafkalab.support.console.Narrator;

/** What an experiment saw. */
public interface Observation {
    /** Prints the few lines that matter, then an answer that is computed from them. */
    void narrate(Narrator out);
}
