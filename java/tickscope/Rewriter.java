package tickscope;

import java.util.Map;
import java.util.Set;

/** Changes a class so that its chance and its time come from {@link Substitutes}, and runs repeat. */
final class Rewriter {
    private static final String SUBSTITUTES = "tickscope/Substitutes";
    private static final Set<String> STATIC_METHODS = Set.of(
            "java/lang/Math.random()D",
            "java/lang/StrictMath.random()D",
            "java/util/Collections.shuffle(Ljava/util/List;)V",
            "java/lang/System.nanoTime()J",
            "java/lang/System.currentTimeMillis()J",
            "java/time/Instant.now()Ljava/time/Instant;",
            "java/lang/management/ManagementFactory.getThreadMXBean()Ljava/lang/management/ThreadMXBean;",
            "java/lang/System.exit(I)V");
    /** Classes whose subclass is constructed, or extended, in their place. */
    private static final Map<String, String> SUBCLASSES = Map.of(
            "java/lang/Object", SUBSTITUTES + "$SeededObject",
            "java/util/Random", SUBSTITUTES + "$SeededRandom",
            "java/util/Date", SUBSTITUTES + "$ClockDate");

    private Rewriter() {}

    static void rewrite(ClassFile file) {
        ConstantPool pool = file.pool;
        for (int index = 1, size = pool.size(); index < size; index++) {
            if (pool.isMethod(index)) {
                redirect(pool, index);
            }
        }
        if (!file.isInterface()) {
            file.superclass = subclassOr(pool, file.superclass);
        }
        for (ClassFile.Method method : file.methods) {
            Code code = method.code;
            for (int at = 0; at < code.length(); at = code.next(at)) {
                if (code.opcode(at) == Code.NEW) {
                    code.setOperand(at, subclassOr(pool, code.operand(at)));
                }
            }
            if (method.name.equals("<clinit>")) {
                code.callAtEnd(pool.addMethod(SUBSTITUTES, "initialised", "()V"));
            }
        }
    }

    private static void redirect(ConstantPool pool, int method) {
        String owner = pool.owner(method);
        if (!owner.startsWith("java/")) {
            return;
        }
        String name = pool.name(method);
        if (name.equals("<init>") && SUBCLASSES.containsKey(owner)) {
            pool.setOwner(method, SUBCLASSES.get(owner));
        } else if (STATIC_METHODS.contains(owner + "." + name + pool.descriptor(method))) {
            pool.setOwner(method, SUBSTITUTES);
        }
    }

    private static int subclassOr(ConstantPool pool, int type) {
        String subclass = SUBCLASSES.get(pool.className(type));
        return subclass == null ? type : pool.addClass(subclass);
    }
}
