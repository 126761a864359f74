package kafkalab.scalaera.shared;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/** This module's libraries. The list is a source file, because an IDE runs no Maven plugin that could write it. */
public final class JarList {
    private JarList() {}

    /** Paths inside a Maven repository. */
    public static List<String> read() {
        try (InputStream list = Objects.requireNonNull(JarList.class.getResourceAsStream("jars.txt"), "jars.txt")) {
            return new String(list.readAllBytes(), UTF_8).lines().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
