package tickscope;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Random;

/** What an agent's classes use in place of parts of the JDK. {@link Rewriter} says which. */
public final class Substitutes {
    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private Substitutes() {}

    public static double random() {
        return Seeds.shared().nextDouble();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, Seeds.shared());
    }

    public static long nanoTime() {
        return Clock.nanoTime();
    }

    public static long currentTimeMillis() {
        return Clock.nanoTime() / Clock.MILLISECOND;
    }

    public static Instant now() {
        return Instant.ofEpochSecond(0, Clock.nanoTime());
    }

    public static ThreadMXBean getThreadMXBean() {
        return ThreadClocks.BEAN;
    }

    public static void exit(int status) {
        throw new ExitError(status);
    }

    /** Ends each static initialiser. */
    public static void initialised() {
        Class<?> type = STACK.getCallerClass();
        ((AgentLoader) type.getClassLoader()).statics.noteInitialised(type);
    }

    /** An object whose hash comes from the seed, so that a {@code HashSet} of them keeps its order. */
    public static class SeededObject {
        private transient int hash;

        public SeededObject() {}

        @Override
        public int hashCode() {
            if (hash == 0) {
                hash = Seeds.forHash();
            }
            return hash;
        }

        @Override
        public boolean equals(Object other) {
            return this == other;
        }
    }

    public static class SeededRandom extends Random {
        private static final long serialVersionUID = 1;

        public SeededRandom() {
            super(Seeds.forGenerator());
        }

        public SeededRandom(long seed) {
            super(seed);
        }
    }

    @SuppressWarnings("deprecation") // It needs all the constructors that a Date has.
    public static class ClockDate extends Date {
        private static final long serialVersionUID = 1;

        public ClockDate() {
            super(currentTimeMillis());
        }

        public ClockDate(long time) {
            super(time);
        }

        public ClockDate(String text) {
            super(text);
        }

        public ClockDate(int year, int month, int day) {
            super(year, month, day);
        }

        public ClockDate(int year, int month, int day, int hour, int minute) {
            super(year, month, day, hour, minute);
        }

        public ClockDate(int year, int month, int day, int hour, int minute, int second) {
            super(year, month, day, hour, minute, second);
        }
    }

    private static final class ThreadClocks implements InvocationHandler {
        static final ThreadMXBean BEAN = (ThreadMXBean) Proxy.newProxyInstance(
                ThreadClocks.class.getClassLoader(), new Class<?>[] {ThreadMXBean.class}, new ThreadClocks());

        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) throws ReflectiveOperationException {
            switch (method.getName()) {
                case "getCurrentThreadCpuTime":
                case "getCurrentThreadUserTime":
                case "getThreadCpuTime":
                case "getThreadUserTime":
                    return nanoTime();
                case "isCurrentThreadCpuTimeSupported":
                    return true;
                default:
                    return method.invoke(ManagementFactory.getThreadMXBean(), arguments);
            }
        }
    }
}
