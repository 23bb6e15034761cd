package tickscope;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What {@link Instrumenter} has learnt of a method, by which the numbers given to {@link Hooks} are read. */
final class TracedMethod {
    static final String LOOP = "loop";
    static final String TAKE = "take";
    static final String RECURSION = "recursion";

    private static final Set<String> ENTRANCES = Set.of("act", "<init>");
    private static final Pattern TAKES_STATE_AND_TIMER =
            Pattern.compile("\\(Lcore/game/StateObservation(Multi)?;Ltools/");

    /** As in arena/probing/probe.py. */
    static final class Site {
        final String kind;
        final int line;
        final boolean isInLoop;

        private Site(String kind, int line, boolean isInLoop) {
            this.kind = kind;
            this.line = line;
            this.isInLoop = isInLoop;
        }
    }

    /** All the method's variables of one name and type. */
    static final class Variable {
        final String name;
        /** The first letter of its descriptor, with L for an array too. */
        final char type;
        /** Among a {@link Call}'s references, or among its primitives. */
        final int index;

        private Variable(String name, char type, int index) {
            this.name = name;
            this.type = type;
            this.index = index;
        }
    }

    final int number;
    final String className;
    final String name;
    final String descriptor;
    /** Such as {@code mine/Agent.java}. */
    final String file;
    final List<Site> sites = new ArrayList<>();
    final List<Variable> variables = new ArrayList<>();
    /** By a variable's name, the lines at which the source can use it. */
    private final Map<String, Set<Integer>> scopes = new HashMap<>();
    int references;
    int primitives;
    /** Whether its variables are kept once it has returned: it has a loop, calls itself, or begins a decision. */
    boolean isKept;
    /** Null unless it is one. */
    Pop pop;

    TracedMethod(int number, ClassFile owner, ClassFile.Method method) {
        this.number = number;
        className = owner.name().replace('/', '.');
        name = method.name;
        descriptor = method.descriptor;
        file = fileOf(className, owner.sourceFile);
        isKept = ENTRANCES.contains(name) && TAKES_STATE_AND_TIMER.matcher(descriptor).lookingAt();
    }

    static String fileOf(String className, String sourceFile) {
        String folder = className.substring(0, className.lastIndexOf('.') + 1);
        String outermost = className.substring(folder.length()).split("\\$", 2)[0];
        return folder.replace('.', '/') + (sourceFile == null ? outermost + ".java" : sourceFile);
    }

    /** Such as {@code Node.expand}, or {@code Node.Node} for a constructor. */
    static String titleOf(String className, String methodName) {
        String owner = Shape.nameOf(className);
        return owner + "." + (methodName.equals("<init>") ? owner : methodName);
    }

    String title() {
        return titleOf(className, name);
    }

    /** Its index, or -1. */
    int findSite(String kind, int line) {
        for (int i = 0; i < sites.size(); i++) {
            if (sites.get(i).kind.equals(kind) && sites.get(i).line == line) {
                return i;
            }
        }
        return -1;
    }

    int site(String kind, int line, boolean isInLoop) {
        if (findSite(kind, line) < 0) {
            sites.add(new Site(kind, line, isInLoop));
        }
        return findSite(kind, line);
    }

    void addScope(String variableName, Set<Integer> lines) {
        scopes.computeIfAbsent(variableName, key -> new HashSet<>()).addAll(lines);
    }

    List<String> outOfScopeAt(int line) {
        List<String> names = new ArrayList<>(scopes.keySet());
        names.removeIf(each -> scopes.get(each).contains(line));
        return names;
    }

    Variable variable(String variableName, String variableDescriptor) {
        char type = variableDescriptor.startsWith("[") ? 'L' : variableDescriptor.charAt(0);
        for (Variable known : variables) {
            if (known.name.equals(variableName) && known.type == type) {
                return known;
            }
        }
        Variable variable = new Variable(variableName, type, type == 'L' ? references++ : primitives++);
        variables.add(variable);
        return variable;
    }
}
