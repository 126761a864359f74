package kafkalab.benchmark.speed.contenders;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import kafkalab.support.Deadline;

/** Poll loops on a thread each. A loop is handed the question "keep going?". */
final class Loops implements AutoCloseable {
    private final List<Thread> threads;
    private volatile boolean open = true;

    Loops(List<Consumer<BooleanSupplier>> loops) {
        threads = loops.stream()
                .map(loop -> new Thread(() -> loop.accept(() -> open)))
                .toList();
        threads.forEach(Thread::start);
    }

    @Override
    public void close() {
        open = false;
        threads.forEach(Deadline::join);
    }
}
