package kafkalab.support.cluster;

import java.nio.file.Path;

/** One Kafka server, which keeps its port and its data when it is stopped and started again. */
interface Node {
    Path folder();

    void start();

    void stop();
}
