package core.game;

import core.player.AbstractPlayer;
import java.awt.Graphics2D;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import ontology.Types;
import tickscope.NoAgentException;
import tickscope.Referee;
import tickscope.Simulation;
import tools.ElapsedCpuTimer;

/** Calls an agent as GVGAI does. It uses reflection where courses' copies of GVGAI differ. */
public final class SinglePlayerReferee implements Referee {
    private final Constructor<?> newObservation;
    private AbstractPlayer agent;

    public SinglePlayerReferee() throws NoSuchMethodException {
        newObservation = observationConstructor();
        // These are initialised now, so that a checkpoint can go back to any later time.
        Types.NIL.copy();
        Types.ACTIONS.values();
        Types.WINNER.values();
        new ElapsedCpuTimer();
    }

    @Override
    public void construct(Class<?> type, Simulation state, int lastAction, long milliseconds) throws Throwable {
        ForwardModel model = ForwardModel.ofRealGame(state, lastAction);
        try {
            agent = (AbstractPlayer) constructorOf(type).newInstance(observe(model), timer(milliseconds));
        } catch (InvocationTargetException error) {
            throw error.getCause();
        } finally {
            ObservationTable.emptyRecent();
        }
    }

    @Override
    public int act(Simulation state, int lastAction, long milliseconds) throws ReflectiveOperationException {
        ForwardModel model = ForwardModel.ofRealGame(state, lastAction);
        if (model.getGameTick() > 0) {
            agent.logAction(model.getAvatarLastAction());
        }
        try {
            Types.ACTIONS action = agent.act(observe(model), timer(milliseconds));
            return action == null ? NULL : action.ordinal();
        } finally {
            ObservationTable.emptyRecent();
        }
    }

    @Override
    public void result(Simulation state, int lastAction, long milliseconds) throws Throwable {
        ForwardModel model = ForwardModel.ofRealGame(state, lastAction);
        model.showTickBefore();
        agent.logAction(model.getAvatarLastAction());
        Method result = ownMethod("result", StateObservation.class, ElapsedCpuTimer.class);
        try {
            if (result != null) {
                result.invoke(agent, observe(model), timer(milliseconds));
            }
        } catch (InvocationTargetException error) {
            throw error.getCause();
        }
    }

    @Override
    public boolean draws() {
        return ownMethod("draw", Graphics2D.class) != null;
    }

    @Override
    public void draw(Graphics2D graphics) {
        agent.draw(graphics);
    }

    @Override
    public boolean explains() {
        Method explain = ownMethod("explain");
        return explain != null
                && Modifier.isPublic(explain.getModifiers())
                && Map.class.isAssignableFrom(explain.getReturnType());
    }

    @Override
    public Map<?, ?> explain() throws Throwable {
        try {
            return (Map<?, ?>) ownMethod("explain").invoke(agent);
        } catch (InvocationTargetException error) {
            throw error.getCause();
        }
    }

    @Override
    public Object agent() {
        return agent;
    }

    /** Null unless the agent overrides it. */
    private Method ownMethod(String name, Class<?>... parameters) {
        for (Class<?> type = agent.getClass(); type != AbstractPlayer.class; type = type.getSuperclass()) {
            try {
                Method method = type.getDeclaredMethod(name, parameters);
                method.setAccessible(true);
                return method;
            } catch (NoSuchMethodException absent) {
                continue;
            }
        }
        return null;
    }

    private StateObservation observe(ForwardModel model) throws ReflectiveOperationException {
        Object[] arguments = newObservation.getParameterCount() == 1 ? new Object[] {model} : new Object[] {model, 0};
        return (StateObservation) newObservation.newInstance(arguments);
    }

    private static ElapsedCpuTimer timer(long milliseconds) {
        ElapsedCpuTimer timer = new ElapsedCpuTimer();
        timer.setMaxTimeMillis(milliseconds);
        return timer;
    }

    private static Constructor<?> observationConstructor() throws NoSuchMethodException {
        try {
            return StateObservation.class.getConstructor(ForwardModel.class, int.class);
        } catch (NoSuchMethodException older) {
            return StateObservation.class.getConstructor(ForwardModel.class);
        }
    }

    private static Constructor<?> constructorOf(Class<?> type) throws NoAgentException {
        if (!AbstractPlayer.class.isAssignableFrom(type) || Modifier.isAbstract(type.getModifiers())) {
            throw new NoAgentException(type, "it must extend core.player.AbstractPlayer, and not be abstract");
        }
        try {
            Constructor<?> constructor = type.getConstructor(StateObservation.class, ElapsedCpuTimer.class);
            constructor.setAccessible(true);
            return constructor;
        } catch (NoSuchMethodException absent) {
            throw new NoAgentException(type, "it needs a public constructor (StateObservation, ElapsedCpuTimer)");
        }
    }
}
