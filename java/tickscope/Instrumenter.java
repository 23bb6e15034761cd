package tickscope;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes a method of the agent's call {@link Hooks}: as it begins and ends, when it sets a variable,
 * at the head of a loop, and around a take from a collection.
 */
final class Instrumenter {
    private static final String CALL = "Ltickscope/Call;";
    private static final String OBJECT = "Ljava/lang/Object;";
    /** With room for all that one method can add. */
    private static final int MAX_CONSTANTS = 64_000;

    private static final Set<String> TAKES = Set.of(
            "poll", "pollFirst", "pollLast", "pop", "remove", "removeFirst", "removeLast", "take",
            "pollFirstEntry", "pollLastEntry", "removeElement", "removeFirstOccurrence", "removeLastOccurrence");

    private final ClassFile file;
    private final ConstantPool pool;
    private final Map<String, Integer> hooks;
    /** The names and descriptors of the class's methods that have no loop and call only {@code Math}. */
    private final Set<String> leaves;
    private final ClassFile.Method method;
    private final Code code;
    private final CodeTables tables;
    private final List<Loop> loops;
    private final List<Loop> minorLoops = new ArrayList<>();
    private final TracedMethod traced;
    private final Insertions insertions;

    private Instrumenter(ClassFile file, Map<String, Integer> hooks, Set<String> leaves,
            ClassFile.Method method, int number) {
        this.file = file;
        this.hooks = hooks;
        this.leaves = leaves;
        this.method = method;
        pool = file.pool;
        code = method.code;
        tables = new CodeTables(file, method);
        loops = Loop.allIn(code);
        for (Loop loop : loops) {
            if (isMinor(loop)) {
                minorLoops.add(loop);
            }
        }
        traced = new TracedMethod(number, file, method);
        insertions = new Insertions(code, tables, pool);
    }

    /** Adds each method that it changes to {@code known}. One that has no room is left as it is. */
    static byte[] withHooks(byte[] bytes, List<TracedMethod> known) throws IOException {
        ClassFile file = new ClassFile(bytes);
        Map<String, Integer> hooks = new HashMap<>();
        Set<String> leaves = leavesOf(file);
        for (ClassFile.Method method : file.methods) {
            if (known.size() == Trace.MAX_METHODS || file.pool.size() > MAX_CONSTANTS) {
                break;
            }
            Instrumenter instrumenter = new Instrumenter(file, hooks, leaves, method, known.size());
            Code changed = instrumenter.instrumented();
            if (changed != null) {
                method.code = changed;
                known.add(instrumenter.traced);
            }
        }
        return file.toBytes();
    }

    private static Set<String> leavesOf(ClassFile file) {
        Set<String> leaves = new HashSet<>();
        for (ClassFile.Method method : file.methods) {
            Code code = method.code;
            boolean isLeaf = Loop.allIn(code).isEmpty();
            for (int at = 0; isLeaf && at < code.length(); at = code.next(at)) {
                isLeaf = !code.isCall(at) || file.pool.owner(code.operand(at)).equals("java/lang/Math");
            }
            if (isLeaf) {
                leaves.add(method.name + method.descriptor);
            }
        }
        return leaves;
    }

    /** Null if it needs no hooks, or cannot have them. */
    private Code instrumented() throws IOException {
        if (!canChange()) {
            return null;
        }
        if (method.name.equals("<clinit>")) {
            hideInitialiser();
        } else {
            hookCall();
            hookPop();
            hookStores(); // Before a stop at the same place can come.
            hookLoops();
            hookWalks();
            hookTakes();
            hookReturns();
            if (!traced.isKept && traced.sites.isEmpty() && !mayLeadToSite()) {
                return null;
            }
        }
        for (CodeTables.Scope scope : tables.scopes) {
            traced.addScope(pool.text(scope.name), tables.linesOf(scope));
        }
        return insertions.apply(pool.addClass("tickscope/Call"));
    }

    private boolean canChange() {
        for (int at = 0; at < code.length(); at = code.next(at)) {
            if (code.opcode(at) == Code.JSR || code.opcode(at) >= Code.GOTO_W) {
                return false;
            }
        }
        return !tables.scopes.isEmpty() || !tables.stackMap.hasUninitialisedLocal();
    }

    /** Whether it could be among the running calls at a stop. */
    private boolean mayLeadToSite() {
        for (int at = 0; at < code.length(); at = code.next(at)) {
            if (code.opcode(at) == Code.INVOKEDYNAMIC || callsAgent(at)) {
                return true;
            }
        }
        return !tables.handlers.isEmpty();
    }

    private boolean callsAgent(int at) {
        String owner = code.isCall(at) ? pool.owner(code.operand(at)) : "java/";
        return !owner.startsWith("java/") && !owner.startsWith("tickscope/") && !OwnCode.isGvgai(owner);
    }

    /**
     * An innermost loop that only computes, such as the scan for the best entry. It is no search's own,
     * and it is where the time goes, so it gets as few hooks as can be.
     */
    private boolean isMinor(Loop loop) {
        boolean isNested = false;
        for (Loop other : loops) {
            if (loop.isAround(other)) {
                return false;
            }
            isNested |= other.isAround(loop);
        }
        if (Walk.of(loop, code, pool) != null) {
            return false;
        }
        return !loop.has(code, isNested ? this::mayStep : code::isCall);
    }

    private boolean mayStep(int at) {
        if (!code.isCall(at)) {
            return code.opcode(at) == Code.INVOKEDYNAMIC;
        }
        String name = pool.name(code.operand(at));
        if (!callsAgent(at)) {
            return TAKES.contains(name) || name.equals("advance");
        }
        return !pool.owner(code.operand(at)).equals(file.name())
                || !leaves.contains(name + pool.descriptor(code.operand(at)));
    }

    /** It does not run again when a decision is repeated, so its steps must not count. */
    private void hideInitialiser() {
        insertions.prologue.callStatic(hook("suspend", "()" + CALL)).store('L', insertions.ownSlot);
        for (int at = 0; at < code.length(); at = code.next(at)) {
            if (code.isReturn(at)) {
                insertions.before(at).callStatic(hook("resume", "()V"));
            }
        }
    }

    private void hookCall() {
        Snippet prologue = insertions.prologue;
        prologue.push(traced.number).callStatic(hook("enter", "(I)" + CALL)).store('L', insertions.ownSlot);
        if (!method.isStatic) {
            keep(method.name.equals("<init>") ? afterSuperConstructor() : prologue, 0, "this", OBJECT);
        }
        int slot = method.isStatic ? 0 : 1;
        for (String descriptor : method.parameters()) {
            CodeTables.Scope scope = tables.scopeAt(0, slot);
            if (scope != null || tables.scopes.isEmpty()) {
                keep(prologue, slot, scope == null ? "local" + slot : pool.text(scope.name), descriptor);
            }
            slot += descriptor.equals("J") || descriptor.equals("D") ? 2 : 1;
        }
        if (callsItself()) {
            traced.isKept = true;
            tell(prologue, "recur", "", traced.site(TracedMethod.RECURSION, tables.lineAt(0), true));
        }
        for (CodeTables.Handler handler : tables.handlers) {
            if (insertions.onEntry(handler.target).size() == 0) {
                tell(insertions.onEntry(handler.target), "caught", "", 0);
            }
        }
    }

    private void hookReturns() {
        for (int at = 0; at < code.length(); at = code.next(at)) {
            if (code.isReturn(at)) {
                tell(insertions.before(at), "leave", "", Math.min(tables.lineAt(at), Short.MAX_VALUE));
            }
        }
    }

    /** Until then, {@code this} cannot be handed to anything. */
    private Snippet afterSuperConstructor() {
        int unconstructed = 0;
        for (int at = 0; at < code.length(); at = code.next(at)) {
            if (code.opcode(at) == Code.NEW) {
                unconstructed++;
            } else if (code.isCall(at) && pool.name(code.operand(at)).equals("<init>") && unconstructed-- == 0) {
                return insertions.after(at);
            }
        }
        return new Snippet();
    }

    private boolean callsItself() {
        for (int at = 0; at < code.length(); at = code.next(at)) {
            if (calls(at, method.name, method.descriptor) && pool.owner(code.operand(at)).equals(file.name())) {
                return true;
            }
        }
        return false;
    }

    /** A site is known by its line, so of two loops on one line only the outer is one. */
    private void hookLoops() {
        traced.isKept |= !loops.isEmpty();
        for (Loop loop : loops) {
            int line = tables.lineAt(loop.head);
            if (minorLoops.contains(loop) || traced.findSite(TracedMethod.LOOP, line) >= 0) {
                continue;
            }
            int site = traced.site(TracedMethod.LOOP, line, true);
            int jumpIn = loop.jumpIn(code);
            tell(jumpIn < 0 ? insertions.onEntry(loop.head) : insertions.before(jumpIn), "beginLoop", "", site);
            tell(insertions.before(loop.head), "turn", "", site);
            for (int exit : loop.exits(code, tables)) {
                tell(onExit(loop, exit), "endLoop", "", site);
            }
        }
    }

    private void hookPop() {
        traced.pop = Pop.of(file, method);
        if (traced.pop == null) {
            return;
        }
        int site = traced.site(TracedMethod.TAKE, tables.lineAt(0), false);
        tell(insertions.prologue.load('L', 0).push(traced.number), "popping", OBJECT + "I", site);
        String item = method.descriptor.equals("()I") ? "I" : OBJECT;
        for (int at = 0; at < code.length(); at = code.next(at)) {
            if (code.isReturn(at)) {
                tell(insertions.before(at).add(Code.DUP).load('L', 0).push(traced.number), "popped",
                        item + OBJECT + "I", site);
            }
        }
    }

    private void hookWalks() {
        for (Loop loop : loops) {
            Walk walk = Walk.of(loop, code, pool);
            if (walk == null) {
                continue;
            }
            CodeTables.Scope tail = tables.scopeAt(loop.head, walk.tailSlot);
            String tailName = tail == null ? "local" + walk.tailSlot : pool.text(tail.name);
            int tailIndex = walk.tailSlot < 0 ? -1 : traced.variable(tailName, "I").index;
            int first = walk.reads.get(0);
            Snippet snippet = insertions.before(first).add(Code.DUP2).push(tailIndex).push(walk.reads.size());
            tellTake(snippet, "walk", OBJECT + "III", first);
            for (int column = 1; column < walk.reads.size(); column++) {
                snippet = insertions.before(walk.reads.get(column)).add(Code.DUP2).push(column);
                tellTake(snippet, "walkBeside", OBJECT + "II", first);
            }
        }
    }

    /** Whether the receiver is a collection is only known as it runs. */
    private void hookTakes() {
        boolean removesByIterator = false;
        for (int at = 0; at < code.length(); at = code.next(at)) {
            removesByIterator |= calls(at, "remove", "()V");
        }
        for (int at = 0; at < code.length(); at = code.next(at)) {
            if (code.opcode(at) != Code.INVOKEVIRTUAL && code.opcode(at) != Code.INVOKEINTERFACE) {
                continue;
            }
            String name = pool.name(code.operand(at));
            String descriptor = pool.descriptor(code.operand(at));
            if (TAKES.contains(name)) {
                hookTake(at, name, descriptor);
            } else if (calls(at, "clear", "()V")) {
                insertions.before(at).add(Code.DUP).callStatic(hook("clear", "(" + OBJECT + ")V"));
            } else if (removesByIterator && descriptor.startsWith("()Ljava/util/") && name.endsWith("terator")) {
                insertions.before(at).add(Code.DUP);
                tell(insertions.after(at).add(Code.DUP_X1), "iterate", OBJECT + OBJECT, 0);
            } else if (removesByIterator && (calls(at, "next", "()" + OBJECT) || calls(at, "previous", "()" + OBJECT))) {
                insertions.before(at).add(Code.DUP);
                tell(insertions.after(at).add(Code.DUP_X1), "next", OBJECT + OBJECT, 0);
            }
        }
    }

    /** Each hook gets copies of the receiver, the argument and the result, as far as there are any. */
    private void hookTake(int at, String name, String descriptor) {
        Snippet before = insertions.before(at);
        Snippet after = insertions.after(at);
        if (descriptor.equals("()V")) {
            tellTake(before.add(Code.DUP).add(Code.DUP), "removing", OBJECT, at);
            tellTake(after, "removed", OBJECT, at);
        } else if (descriptor.startsWith("()L")) {
            tellTake(before.add(Code.DUP).add(Code.DUP), "taking", OBJECT, at);

                    int end = name.equals("pop") ? CollectionLog.TOP : name.contains("Last") ? CollectionLog.LAST : CollectionLog.FIRST;
            tellTake(after.add(Code.DUP_X1).push(end), "took", OBJECT + OBJECT + "I", at);
        } else if (descriptor.equals("(I)" + OBJECT)) {
            tellTake(before.add(Code.DUP2).add(Code.DUP2), "taking", OBJECT + "I", at);
            tellTake(after.add(Code.DUP_X2), "took", OBJECT + "I" + OBJECT, at);
        } else if (descriptor.equals("(" + OBJECT + ")Z") || descriptor.equals("(" + OBJECT + ")" + OBJECT)) {
            tellTake(before.add(Code.DUP2).add(Code.DUP2), "taking", OBJECT + OBJECT, at);
            tellTake(after.add(Code.DUP_X2), "took", OBJECT + OBJECT + (descriptor.endsWith("Z") ? "Z" : OBJECT), at);
        }
    }

    private void tellTake(Snippet snippet, String name, String operands, int at) {
        boolean isInLoop = false;
        for (Loop loop : loops) {
            isInLoop |= loop.contains(at);
        }
        int site = traced.site(TracedMethod.TAKE, tables.lineAt(at), isInLoop);
        tell(snippet.push(traced.number), name, operands + "I", site);
    }

    private void hookStores() {
        for (int at = 0; at < code.length(); at = code.next(at)) {
            char type = code.storedType(at);
            if (type == 0) {
                continue;
            }
            int slot = code.storedSlot(at);
            // A scope begins after the first store, and may end with the last.
            CodeTables.Scope scope = tables.scopeAt(code.next(at), slot);
            scope = scope == null ? tables.scopeAt(at, slot) : scope;
            if (tables.scopes.isEmpty()) {
                keep(insertions.after(at), slot, "local" + slot, String.valueOf(type));
            } else if (scope != null && slotTypeOf(pool.text(scope.descriptor)) == type) {
                for (Snippet snippet : placesToKeep(at, scope)) {
                    keep(snippet, slot, pool.text(scope.name), pool.text(scope.descriptor));
                }
            }
        }
    }

    /** What a minor loop sets is kept on the way out, and its own variables are not kept at all. */
    private List<Snippet> placesToKeep(int store, CodeTables.Scope variable) {
        for (Loop loop : minorLoops) {
            if (!loop.contains(store) || loop.has(code, code::leavesMethod)) {
                continue;
            }
            Set<Integer> exits = loop.exits(code, tables);
            List<Snippet> places = new ArrayList<>();
            for (int exit : exits) {
                CodeTables.Scope there = tables.scopeAt(exit, variable.slot);
                if (there != null && there.isOf(variable) && tables.stackMap.isSet(exit, variable.slot)) {
                    places.add(onExit(loop, exit));
                }
            }
            boolean isLoopsOwn = places.isEmpty() && variable.start > loop.head && loop.contains(variable.end - 1);
            if (isLoopsOwn || (places.size() == exits.size() && !exits.isEmpty())) {
                return places;
            }
        }
        return List.of(insertions.after(store));
    }

    private Snippet onExit(Loop loop, int exit) {
        return exit > loop.head ? insertions.onEntry(exit) : insertions.before(exit);
    }

    private void keep(Snippet snippet, int slot, String name, String descriptor) {
        char type = slotTypeOf(descriptor);
        int index = traced.variable(name, descriptor).index;
        tell(snippet.load(type, slot), "keep", type == 'L' ? OBJECT : String.valueOf(type), index);
    }

    /** Calls a hook with operands that are on the stack, then the {@link Call} and a number. */
    private void tell(Snippet snippet, String name, String operands, int number) {
        snippet.load('L', insertions.ownSlot).push(number).callStatic(hook(name, "(" + operands + CALL + "I)V"));
    }

    private int hook(String name, String descriptor) {
        return hooks.computeIfAbsent(name + descriptor, key -> pool.addMethod("tickscope/Hooks", name, descriptor));
    }

    private boolean calls(int at, String name, String descriptor) {
        return code.isCall(at)
                && pool.name(code.operand(at)).equals(name)
                && pool.descriptor(code.operand(at)).equals(descriptor);
    }

    private static char slotTypeOf(String descriptor) {
        char first = descriptor.charAt(0);
        return first == '[' ? 'L' : Code.SLOT_TYPES.indexOf(first) < 0 ? 'I' : first;
    }
}
