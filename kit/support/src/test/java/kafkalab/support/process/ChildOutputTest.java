package kafkalab.support.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;

/** What a child prints must not fill its parent's heap. */
class ChildOutputTest {
    private record Print(String piece, int times) implements ChildTask {
        @Override
        public void run(BlockingQueue<String> fromParent) {
            for (int n = 0; n < times; n++) {
                System.out.print(piece);
            }
            System.out.print("\r\nthe end");
        }
    }

    @Test
    void aLineWithNoEndIsCutShortAndTheNextIsWhole() {
        try (ChildJvm child = ChildJvm.of(new Print("x".repeat(100_000), 300)).start()) {
            child.awaitExit();

            assertThat(child.lines()).map(String::length).containsExactly(1 << 20, "the end".length());
        }
    }

    @Test
    void ofTooManyLinesTheNewestAreKeptAndTheGapIsMarked() {
        try (ChildJvm child =
                ChildJvm.of(new Print("x".repeat(99_999) + "\n", 300)).start()) {
            child.awaitExit();

            assertThat(child.lines().stream().mapToInt(String::length).sum()).isLessThan(9 << 20);
            assertThat(child.lines().get(0)).matches("\\(\\d+ earlier lines were not kept\\.\\)");
            assertThat(child.awaitLine("the ")).isEqualTo("end");
        }
    }
}
