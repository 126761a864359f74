package kafkalab.subscribe.experiments;

import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Skipped;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/** An experiment that needs KIP-848. On a cluster without it, the lesson says so and goes on. */
record SkippedOnOldBrokers<O extends Observation>(Experiment<O> experiment) implements Experiment<O> {
    @Override
    public String name() {
        return experiment.name();
    }

    @Override
    public String question() {
        return experiment.question();
    }

    @Override
    public O run(Lab lab) throws Exception {
        try {
            return experiment.run(lab);
        } catch (UnsupportedVersionException e) {
            throw new Skipped("it needs group.protocol=consumer (Kafka 4.0 or newer), which this cluster refuses");
        }
    }
}
