package tickscope;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;

/** Tells an agent's own classes from GVGAI's and its libraries'. */
final class OwnCode {
    private final boolean isJar;
    private final String locationPrefix;
    private final String packagePrefix;

    OwnCode(File classes, String agentClass) throws MalformedURLException {
        isJar = classes.isFile();
        locationPrefix = classes.toURI().toURL().getPath() + (isJar ? "!" : "");
        packagePrefix = agentClass.substring(0, agentClass.lastIndexOf('.') + 1);
    }

    /** A jar may hold GVGAI too, and GVGAI may hold the agent, as one of its samples. */
    boolean has(String className, URL location) {
        if (!packagePrefix.isEmpty() && className.startsWith(packagePrefix)) {
            return true;
        }
        String path = className.replace('.', '/');
        if (location.getPath().contains(locationPrefix)) {
            return !(isJar && isGvgai(path));
        }
        // A copy of GVGAI that has been changed to use the agent's classes is compiled with them.
        boolean isSample = path.startsWith("tracks/") || path.startsWith("controllers/");
        return location.getProtocol().equals("file") && !isGvgai(path) && !isSample;
    }

    /** By a name such as {@code tools/Vector2d}. */
    static boolean isGvgai(String name) {
        return name.startsWith("core/") || name.startsWith("ontology/") || name.startsWith("tools/");
    }
}
