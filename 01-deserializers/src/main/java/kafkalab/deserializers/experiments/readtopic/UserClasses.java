package kafkalab.deserializers.experiments.readtopic;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import kafkalab.support.LabException;

/** Until it is closed, this thread also finds classes in the user's jars and folders. Kafka looks there too. */
final class UserClasses implements AutoCloseable {
    private final ClassLoader before = Thread.currentThread().getContextClassLoader();
    private final URLClassLoader loader;

    UserClasses(String classPath) throws IOException {
        List<URL> entries = new ArrayList<>();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            if (entry.isEmpty()) {
                continue;
            }
            if (!new File(entry).exists()) {
                throw new LabException("--class-path names " + entry + ", which does not exist.");
            }
            entries.add(new File(entry).toURI().toURL());
        }
        loader = new URLClassLoader(entries.toArray(URL[]::new), before);
        Thread.currentThread().setContextClassLoader(loader);
    }

    @Override
    public void close() throws IOException {
        Thread.currentThread().setContextClassLoader(before);
        loader.close();
    }
}
