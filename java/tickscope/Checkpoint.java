package tickscope;

import java.util.List;
import java.util.Set;

/** All that a controller remembers at one moment: its objects and its classes' static fields. */
public final class Checkpoint {
    private final Statics statics;
    private final Set<Class<?>> classes;
    private final Snapshot snapshot;

    private Checkpoint(Statics statics, Set<Class<?>> classes, Snapshot snapshot) {
        this.statics = statics;
        this.classes = classes;
        this.snapshot = snapshot;
    }

    /** Null if it holds too much, or something that cannot be put back, such as a file that it reads. */
    public static Checkpoint of(Controller controller, int maxObjects) {
        Statics statics = controller.statics();
        List<Class<?>> classes = statics.readable();
        Snapshot snapshot = Snapshot.of(controller, classes, maxObjects);
        return snapshot == null ? null : new Checkpoint(statics, Set.copyOf(classes), snapshot);
    }

    public long bytes() {
        return snapshot.bytes();
    }

    /** False once a class has been initialised since, in a way that cannot be undone. */
    public boolean canRestore() {
        return statics.canResetAllBut(classes);
    }

    public void restore() throws IllegalAccessException {
        Simulation.forgetLoaded();
        if (canRestore()) {
            statics.resetAllBut(classes);
        }
        snapshot.restore();
    }
}
