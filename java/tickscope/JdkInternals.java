package tickscope;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/** The sources of chance that the JDK offers no way to seed. arena/java/jvm.py opens their packages. */
final class JdkInternals {
    private static final long HASH_BITS = Integer.MAX_VALUE;

    private JdkInternals() {}

    static void seedGenerators(long seed) {
        try {
            ThreadLocalRandom.current(); // It seeds itself on first use.
            field(Thread.class, "threadLocalRandomSeed").setLong(Thread.currentThread(), seed);
            ((AtomicLong) field(SplittableRandom.class, "defaultGen").get(null)).set(~seed);
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
        }
    }

    /**
     * Gives an object an identity hash, unless it has one. An enum's {@code hashCode} is final, and
     * decides the order of a {@code HashMap} by action. The JVM keeps it in the object's first word.
     */
    static void setIdentityHash(Object object, int hash) {
        try {
            Class<?> type = Class.forName("jdk.internal.misc.Unsafe");
            Object unsafe = field(type, "theUnsafe").get(null);
            Method read = type.getMethod("getLong", Object.class, long.class);
            Method write = type.getMethod("putLong", Object.class, long.class, long.class);

            Object probe = new Object();
            int probeHash = probe.hashCode();
            long probeWord = (long) read.invoke(unsafe, probe, 0L);
            long word = (long) read.invoke(unsafe, object, 0L);
            for (int shift = 0; shift < Integer.SIZE; shift++) {
                if ((probeWord >>> shift & HASH_BITS) == probeHash && (word >>> shift & HASH_BITS) == 0) {
                    write.invoke(unsafe, object, 0L, word | (hash & HASH_BITS) << shift);
                    return;
                }
            }
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
        }
    }

    private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
