package kafkalab.support.junit;

import kafkalab.support.LabException;
import kafkalab.support.cluster.Cluster;
import kafkalab.support.cluster.ClusterChoice;
import org.jspecify.annotations.Nullable;

/** The one cluster for all tests in this JVM: opened on first use, closed at exit. The class's monitor guards it. */
public final class SharedCluster {
    private static @Nullable Cluster cluster;
    private static @Nullable String failure;

    private SharedCluster() {}

    public static synchronized Cluster get() {
        if (failure != null) {
            // A hundred tests need not each wait for a cluster that is not there.
            throw new LabException(failure);
        }
        if (cluster == null) {
            try {
                cluster = ClusterChoice.fromSystemProperties().open();
            } catch (RuntimeException e) {
                failure = e.getMessage();
                throw e;
            }
        }
        return cluster;
    }
}
