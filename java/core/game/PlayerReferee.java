package core.game;

import java.awt.Graphics2D;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import ontology.Types;
import tickscope.NoAgentException;
import tickscope.Referee;
import tickscope.Simulation;
import tools.ElapsedCpuTimer;

/**
 * Calls an agent as GVGAI does. It uses reflection where courses' copies of GVGAI differ. The oldest
 * have neither Player nor the classes for two players, so only its subclasses name an agent's type.
 */
abstract class PlayerReferee<A, S extends StateObservation> implements Referee {
    private final Class<A> agentBase;
    private final Class<S> stateType;
    private final String resultName;
    private final Constructor<S> newState;
    A agent;

    PlayerReferee(Class<A> agentBase, Class<S> stateType, String resultName) throws NoSuchMethodException {
        this.agentBase = agentBase;
        this.stateType = stateType;
        this.resultName = resultName;
        newState = stateConstructor();
        // These are initialised now, so that a checkpoint can go back to any later time.
        Types.NIL.copy();
        ForwardModel.ACTIONS.clone();
        Types.WINNER.values();
        new ElapsedCpuTimer();
    }

    /** Those of the agent's constructor: the first two or all three of the state, the timer and the seat. */
    abstract Class<?>[] constructorParameters();

    abstract void seat(int player);

    abstract void logAction(Types.ACTIONS action);

    abstract Types.ACTIONS ask(S state, ElapsedCpuTimer timer);

    @Override
    public void construct(Class<?> type, Simulation state, int[] lastActions, long milliseconds) throws Throwable {
        Constructor<?> constructor = constructorOf(type);
        int seat = state.level.seat;
        Object[] arguments = {observe(ForwardModel.ofRealGame(state, lastActions), seat), timer(milliseconds), seat};
        try {
            agent = agentBase.cast(constructor.newInstance(Arrays.copyOf(arguments, constructor.getParameterCount())));
            seat(seat);
        } catch (InvocationTargetException error) {
            throw error.getCause();
        } finally {
            ObservationTable.emptyRecent();
        }
    }

    @Override
    public int act(Simulation state, int[] lastActions, long milliseconds) throws ReflectiveOperationException {
        ForwardModel model = ForwardModel.ofRealGame(state, lastActions);
        int seat = state.level.seat;
        if (model.getGameTick() > 0) {
            logAction(model.getAvatarLastAction(seat));
        }
        if (!model.isAvatarAlive(seat)) {
            return NOT_ASKED;
        }
        try {
            Types.ACTIONS action = ask(observe(model, seat), timer(milliseconds));
            return action == null ? NULL : action.ordinal();
        } finally {
            ObservationTable.emptyRecent();
        }
    }

    @Override
    public void result(Simulation state, int[] lastActions, long milliseconds) throws Throwable {
        ForwardModel model = ForwardModel.ofRealGame(state, lastActions);
        int seat = state.level.seat;
        model.showTickBefore();
        logAction(model.getAvatarLastAction(seat));
        Method result = ownMethod(resultName, stateType, ElapsedCpuTimer.class);
        try {
            if (result != null) {
                result.invoke(agent, observe(model, seat), timer(milliseconds));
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
        for (Class<?> type = agent.getClass(); type != agentBase; type = type.getSuperclass()) {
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

    private S observe(ForwardModel model, int seat) throws ReflectiveOperationException {
        return newState.getParameterCount() == 1 ? newState.newInstance(model) : newState.newInstance(model, seat);
    }

    private static ElapsedCpuTimer timer(long milliseconds) {
        ElapsedCpuTimer timer = new ElapsedCpuTimer();
        timer.setMaxTimeMillis(milliseconds);
        return timer;
    }

    private Constructor<S> stateConstructor() throws NoSuchMethodException {
        try {
            return stateType.getConstructor(ForwardModel.class, int.class);
        } catch (NoSuchMethodException older) {
            return stateType.getConstructor(ForwardModel.class);
        }
    }

    private Constructor<?> constructorOf(Class<?> type) throws NoAgentException {
        if (!agentBase.isAssignableFrom(type) || Modifier.isAbstract(type.getModifiers())) {
            throw new NoAgentException(
                    type, "it must extend core.player.AbstractPlayer or AbstractMultiPlayer, and not be abstract");
        }
        try {
            Constructor<?> constructor = type.getConstructor(constructorParameters());
            constructor.setAccessible(true);
            return constructor;
        } catch (NoSuchMethodException absent) {
            String parameters =
                    Arrays.stream(constructorParameters()).map(Class::getSimpleName).collect(Collectors.joining(", "));
            throw new NoAgentException(type, "it needs a public constructor (" + parameters + ")");
        }
    }
}
