package tickscope;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;

/** Defines one agent's classes, and GVGAI's with them, so that each agent has static fields of its own. */
final class AgentLoader extends URLClassLoader {
    private static final ClassLoader OURS = AgentLoader.class.getClassLoader();
    /** A project's own copy of this would run GVGAI's engine. */
    private static final String FORWARD_MODEL = "core/game/ForwardModel.class";

    final Statics statics = new Statics();
    private int depth;

    AgentLoader(URL[] classPath) {
        super(classPath, ClassLoader.getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.startsWith("tickscope.")) {
            return OURS.loadClass(name);
        }
        String path = name.replace('.', '/') + ".class";
        URL location = path.equals(FORWARD_MODEL) ? OURS.getResource(path) : findResource(path);
        if (location == null) {
            throw new ClassNotFoundException(name);
        }
        long began = Stopwatch.now();
        depth++; // Defining a class loads its superclass.
        try (InputStream input = location.openStream()) {
            return define(name, new ClassFile(input.readAllBytes()));
        } catch (IOException error) {
            throw new ClassNotFoundException(name, error);
        } finally {
            if (--depth == 0) {
                Stopwatch.discountSince(began);
            }
        }
    }

    private Class<?> define(String name, ClassFile file) throws IOException {
        Rewriter.rewrite(file);
        byte[] bytes = file.toBytes();
        Class<?> type = defineClass(name, bytes, 0, bytes.length);
        statics.noteLoaded(type, file);
        return type;
    }
}
