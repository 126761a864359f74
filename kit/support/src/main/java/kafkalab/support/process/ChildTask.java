package kafkalab.support.process;

import java.io.Serializable;
import java.util.concurrent.BlockingQueue;

/**
 * What a {@link ChildJvm} is to do. Make it a record: its components reach the child as they are, if they are
 * serializable or a {@code Path}. They travel in a private file, so settings may hold secrets.
 */
public interface ChildTask extends Serializable {
    /**
     * Runs on the child's main thread. The child ends as any program does, or at once when its parent goes.
     *
     * @param fromParent the lines of {@link ChildJvm#send}
     */
    void run(BlockingQueue<String> fromParent) throws Exception;
}
