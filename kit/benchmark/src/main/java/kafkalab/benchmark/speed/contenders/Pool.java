package kafkalab.benchmark.speed.contenders;

import java.util.concurrent.ThreadFactory;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.PoolBuilder;
import kafkalab.support.LabException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Lesson 04's pool. It is told the workers and the ordering, and is not tuned. */
final class Pool {
    private Pool() {}

    static AutoCloseable start(Setup setup) {
        PoolBuilder<String, byte[]> pool = ConsumerThreadHandler.builder(
                        setup.client(), new StringDeserializer(), new ByteArrayDeserializer())
                .topics(setup.topic())
                .workers(setup.workers())
                .ordering(setup.ordering());
        if (setup.virtualThreads()) {
            pool.threadFactory(virtualThreads());
        }
        return pool.start(record -> setup.handler().accept(record.value()));
    }

    /** {@code Thread.ofVirtual().factory()}, which Java 17 source cannot name. */
    private static ThreadFactory virtualThreads() {
        try {
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            return (ThreadFactory) Class.forName("java.lang.Thread$Builder")
                    .getMethod("factory")
                    .invoke(builder);
        } catch (ReflectiveOperationException e) {
            throw new LabException("Virtual threads need JDK 21 or later.", e);
        }
    }
}
