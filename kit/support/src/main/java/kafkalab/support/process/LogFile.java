package kafkalab.support.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import kafkalab.support.LabException;
import org.jspecify.annotations.Nullable;

/**
 * The file behind {@link LabLog}, made at the first write. It keeps the start of a flood, which names the cause, and
 * drops the rest. A log that cannot be written never fails a run. Its monitor guards it.
 */
final class LogFile extends OutputStream {
    private static final int MOST_MIB = 8;

    private @Nullable OutputStream out;
    private int room = MOST_MIB << 20;
    private boolean hasContent;

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int from, int length) {
        if (room == 0 || length == 0) {
            return;
        }
        try {
            if (out == null) {
                // Not a channel, which the interrupt of any thread that logs would close.
                out = new FileOutputStream(path().toFile());
            }
            int taken = Math.min(length, room);
            out.write(bytes, from, taken);
            hasContent = true;
            room -= taken;
            if (room == 0) {
                out.write(("\nThe log is full at " + MOST_MIB + " MiB. The rest is dropped.\n").getBytes(UTF_8));
            }
        } catch (IOException | LabException noTempFolder) {
            room = 0; // Whatever needs that folder next says what is wrong with it.
        }
    }

    synchronized boolean hasContent() {
        return hasContent;
    }

    synchronized void copyTo(Path file) throws IOException {
        try (OutputStream copy = Files.newOutputStream(file)) {
            if (hasContent) {
                Files.copy(path(), copy);
            }
        }
    }

    private static Path path() {
        return RunFolder.get().resolve("kafka.log");
    }
}
