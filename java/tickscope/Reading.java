package tickscope;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the {@code Reading} of arena/probing/probe.py as a message: all that leads to the agent's objects. */
public final class Reading {
    /** Of a deep recursion, this many of the innermost calls and of the outermost are told. */
    private static final int MAX_DEPTH = 100;
    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private final Controller controller;
    private final Trace trace;
    private final ObjectReader reader;
    private final Message message = new Message();
    /** The running calls that are watched, outermost first. */
    private final List<Call> running = new ArrayList<>();

    private Reading(Controller controller, Trace trace, ObjectReader reader) {
        this.controller = controller;
        this.trace = trace;
        this.reader = reader;
        for (Call call = trace.top; call != null; call = call.caller) {
            running.add(call);
        }
        Collections.reverse(running);
    }

    public static byte[] of(Controller controller, Trace trace, ObjectReader reader) {
        reader.forgetContents();
        Reading reading = new Reading(controller, trace, reader);
        reading.message.list(6);
        reading.addAgent();
        reading.addRunning();
        reading.addReturned();
        reading.addStatics();
        reading.addSites();
        reading.addTakes();
        return reading.message.toBytes();
    }

    /** While it is being constructed, only its constructor has it. */
    private void addAgent() {
        Object agent = controller.agent();
        for (int i = 0; agent == null && i < running.size(); i++) {
            agent = running.get(i).variables().get("this");
        }
        reader.add(message, agent == null ? new Object() : agent);
    }

    /** The JVM's stack has the lines, and the calls that are not watched. */
    private void addRunning() {
        List<StackWalker.StackFrame> frames = new ArrayList<>();
        if (!running.isEmpty()) {
            STACK.forEach(frames::add);
        }
        frames.removeIf(frame -> !controller.loader().isOwn(frame.getDeclaringClass()));
        Call[] calls = new Call[frames.size()];
        for (int i = frames.size() - 1, next = 0; i >= 0 && next < running.size(); i--) {
            if (isOf(running.get(next).tally.method, frames.get(i))) {
                calls[i] = running.get(next++);
                calls[i].line = Math.max(0, frames.get(i).getLineNumber());
            }
        }
        message.list(Math.min(frames.size(), 2 * MAX_DEPTH));
        for (int i = 0; i < frames.size(); i++) {
            StackWalker.StackFrame frame = frames.get(i);
            if (i >= MAX_DEPTH && i < frames.size() - MAX_DEPTH) {
                continue;
            } else if (calls[i] != null) {
                addCall(calls[i]);
                continue;
            }
            message.list(6).add(TracedMethod.titleOf(frame.getClassName(), frame.getMethodName()));
            message.add(TracedMethod.fileOf(frame.getClassName(), frame.getFileName()));
            message.add(Math.max(0, frame.getLineNumber())).add(false).list(0).list(0);
        }
    }

    private void addReturned() {
        List<MethodTally> tallies = new ArrayList<>(trace.tallies);
        tallies.removeIf(tally -> tally.latest == null);
        tallies.sort(Comparator.comparingLong(tally -> -tally.latestTime));
        message.list(tallies.size());
        for (MethodTally tally : tallies) {
            addCall(tally.latest);
        }
    }

    private void addCall(Call call) {
        TracedMethod method = call.tally.method;
        message.list(6).add(method.title()).add(method.file).add(call.line).add(call.hasReturned);
        addNamed(call.variables());
        List<String> outOfScope = call.hasReturned ? List.of() : method.outOfScopeAt(call.line);
        message.list(outOfScope.size());
        for (String name : outOfScope) {
            message.add(name);
        }
    }

    private void addStatics() {
        Map<String, Object> values = new LinkedHashMap<>();
        for (Class<?> type : controller.statics().readable()) {
            if (!controller.loader().isOwn(type)) {
                continue;
            }
            for (Field field : staticsOf(type)) {
                String name = Shape.nameOf(type.getName()) + "." + field.getName();
                values.put(values.containsKey(name) ? type.getName() + "." + field.getName() : name,
                        Fields.read(field, null));
            }
        }
        addNamed(values);
    }

    private void addSites() {
        List<SiteTally> sites = new ArrayList<>();
        for (MethodTally tally : trace.tallies) {
            Collections.addAll(sites, tally.sites);
        }
        sites.removeIf(site -> !trace.isThorough || (site.steps == 0 && site.entries == 0 && site.log == null));
        message.list(sites.size());
        for (SiteTally site : sites) {
            addSite(message.list(5), site);
            message.add(site.steps).add(site.entries).add(site.modelCalls()).add(site.mostWaiting);
        }
    }

    private void addTakes() {
        Map<TakeLog, SiteTally> byLog = new LinkedHashMap<>();
        for (SiteTally site : trace.takes.sites) {
            byLog.putIfAbsent(site.log, site);
        }
        List<SiteTally> sites = new ArrayList<>(byLog.values());
        sites.removeIf(site -> site.log.isMistaken || site.log.holder() == null);
        sites.sort(Comparator.comparingLong(site -> -site.log.time));
        message.list(sites.size());
        for (SiteTally site : sites) {
            reader.add(message.list(11), site.log.holder());
            reader.add(message, site.log.items());
            message.add(site.log.start()).add(Math.max(0, site.log.size()));
            addSite(message, site.log.siteOr(site));
            reader.add(message.add(site.log.count), site.log.taken);
            reader.add(message, site.log.end());
            reader.add(message.add(site.log.firstSize()), site.log.sizes);
            if (site.log.call == null) {
                message.nothing();
            } else {
                addCall(site.log.call);
            }
        }
    }

    private void addNamed(Map<String, Object> values) {
        message.list(values.size());
        for (Map.Entry<String, Object> entry : values.entrySet()) {
            reader.add(message.list(2).add(entry.getKey()), entry.getValue());
        }
    }

    private static void addSite(Message message, SiteTally tally) {
        message.list(4).add(tally.site.kind).add(tally.method.file).add(tally.site.line).add(tally.method.title());
    }

    private static boolean isOf(TracedMethod method, StackWalker.StackFrame frame) {
        return method.className.equals(frame.getClassName())
                && method.name.equals(frame.getMethodName())
                && method.descriptor.equals(frame.getDescriptor());
    }

    private static List<Field> staticsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        try {
            Collections.addAll(fields, type.getDeclaredFields());
        } catch (LinkageError error) {
            return fields; // A field's class is missing.
        }
        fields.removeIf(field -> !Modifier.isStatic(field.getModifiers())
                || field.isSynthetic()
                || field.isEnumConstant()
                || !field.trySetAccessible());
        return fields;
    }
}
