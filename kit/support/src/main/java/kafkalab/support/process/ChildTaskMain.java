package kafkalab.support.process;

import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import kafkalab.support.LabException;

/** The main class of every {@link ChildTask}, and both ends of the file that carries the task. */
final class ChildTaskMain {
    /** A {@code Path} is not serializable. */
    private record SavedPath(File file) implements Serializable {}

    private ChildTaskMain() {}

    public static void main(String[] args) throws Exception {
        BlockingQueue<String> fromParent = new LinkedBlockingQueue<>();
        ChildJvm.followParent(fromParent::add);
        read(Path.of(args[0])).run(fromParent);
    }

    static Path write(ChildTask task, Path file) {
        try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file)) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected Object replaceObject(Object part) {
                return part instanceof Path path ? new SavedPath(path.toFile()) : part;
            }
        }) {
            out.writeObject(task);
            return file;
        } catch (IOException e) {
            throw new LabException("Cannot hand " + task.getClass().getSimpleName() + " to a child JVM: " + e, e);
        }
    }

    /** Java's serialization is safe here: only the parent can write in the folder that holds the file. */
    private static ChildTask read(Path file) throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(file)) {
            {
                enableResolveObject(true);
            }

            @Override
            protected Object resolveObject(Object part) {
                return part instanceof SavedPath saved ? saved.file().toPath() : part;
            }
        }) {
            return (ChildTask) in.readObject();
        }
    }
}
