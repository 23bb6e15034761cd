package tickscope;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Defines one agent's classes, and GVGAI's with them, so that each agent has static fields of its own. */
final class AgentLoader extends URLClassLoader {
    private static final ClassLoader OURS = AgentLoader.class.getClassLoader();
    /** A project's own copy of this would run GVGAI's engine. */
    private static final String FORWARD_MODEL = "core/game/ForwardModel.class";

    final Statics statics = new Statics();
    /** Those that call {@link Hooks}, by their number. */
    final List<TracedMethod> tracedMethods = new CopyOnWriteArrayList<>();
    private final Set<Class<?>> own = ConcurrentHashMap.newKeySet();
    private final OwnCode ownCode;
    private final boolean isTraced;
    private int depth;

    AgentLoader(URL[] classPath, OwnCode ownCode, boolean isTraced) {
        super(classPath, ClassLoader.getPlatformClassLoader());
        this.ownCode = ownCode;
        this.isTraced = isTraced;
    }

    /** Whether it is the agent's, and not GVGAI's, a library's or the JDK's. */
    boolean isOwn(Class<?> type) {
        return own.contains(type);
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
        long allocated = HeapMeter.allocated();
        depth++; // Defining a class loads its superclass.
        try (InputStream input = location.openStream()) {
            return define(name, new ClassFile(input.readAllBytes()), ownCode.has(name, location));
        } catch (IOException error) {
            throw new ClassNotFoundException(name, error);
        } finally {
            if (--depth == 0) {
                Stopwatch.discountSince(began);
                HeapMeter.discountSince(allocated);
            }
        }
    }

    private Class<?> define(String name, ClassFile file, boolean isOwn) throws IOException {
        Rewriter.rewrite(file);
        byte[] bytes = file.toBytes();
        if (isOwn && isTraced) {
            bytes = Instrumenter.withHooks(bytes, tracedMethods);
        }
        Class<?> type = defineClass(name, bytes, 0, bytes.length);
        if (isOwn) {
            own.add(type);
        }
        statics.noteLoaded(type, file);
        return type;
    }
}
