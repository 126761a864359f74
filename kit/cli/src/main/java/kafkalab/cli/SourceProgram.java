package kafkalab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import kafkalab.support.LabException;

/** The classes of one source file. They stay in memory, so a kill leaves no file. Filled before any is loaded. */
final class SourceProgram extends ClassLoader {
    private final Path file;
    private final Map<String, ByteArrayOutputStream> classes = new LinkedHashMap<>();

    private SourceProgram(Path file) {
        super(SourceProgram.class.getClassLoader());
        this.file = file;
    }

    static SourceProgram compile(Path file) {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new LabException("This Java is a JRE, which has no compiler. \"lab java\" needs a JDK.");
        }
        SourceProgram program = new SourceProgram(file);
        StringWriter complaints = new StringWriter();
        List<String> options = List.of("-proc:none", "-parameters", "-g");
        try (JavaFileManager files = program.keepingClasses(compiler.getStandardFileManager(null, null, UTF_8))) {
            if (!compiler.getTask(complaints, files, null, options, null, List.of(source(file)))
                    .call()) {
                throw new LabException(complaints.toString());
            }
        } catch (IOException e) {
            throw new LabException("Cannot read " + file + " as UTF-8 text: " + e, e);
        }
        return program;
    }

    private static JavaFileObject source(Path file) throws IOException {
        String text = Files.readString(file);
        return new SimpleJavaFileObject(file.toUri(), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }

            /** So that a copy under another name still runs. */
            @Override
            public boolean isNameCompatible(String simpleName, Kind kind) {
                return !simpleName.endsWith("-info");
            }
        };
    }

    private JavaFileManager keepingClasses(JavaFileManager standard) {
        return new ForwardingJavaFileManager<>(standard) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(file.toUri(), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
                    }
                };
            }
        };
    }

    Method mainMethod() {
        for (String name : classes.keySet()) {
            for (Method method : load(name).getDeclaredMethods()) {
                if (method.getName().equals("main")
                        && Modifier.isStatic(method.getModifiers())
                        && Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class})) {
                    method.setAccessible(true);
                    return method;
                }
            }
        }
        throw new LabException(file + " has no method \"public static void main(String[] args)\".");
    }

    private Class<?> load(String name) {
        try {
            return loadClass(name);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(name + " was compiled just now", e);
        }
    }

    /** The file's own classes come first, since it may be a changed copy of one of the lab's. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        ByteArrayOutputStream code = classes.get(name);
        if (code == null) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, code.toByteArray(), 0, code.size());
        }
    }
}
