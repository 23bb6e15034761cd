import core.competition.CompetitionParameters;
import core.game.ForwardModel;
import core.game.Game;
import core.game.StateObservation;
import core.player.AbstractPlayer;
import core.vgdl.VGDLFactory;
import core.vgdl.VGDLParser;
import core.vgdl.VGDLRegistry;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import ontology.Types.ACTIONS;
import tools.ElapsedCpuTimer;

/**
 * GVGAI's side of java_agents.py. The arguments are an agent's class, its class path, a number of
 * ticks, and game files. For level 0 of each, it prints the calls and the milliseconds in act.
 */
public class CountCalls {
    private static long calls;

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        PrintStream results = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        for (int i = 3; i < arguments.length; i++) {
            Class<? extends AbstractPlayer> agent = load(arguments[0], arguments[1]);
            double milliseconds = play(agent, start(arguments[i]), Integer.parseInt(arguments[2]));
            results.println(calls + " " + milliseconds);
        }
    }

    /** Afresh for each game, as tickscope does, so that no static field or compiled code is left over. */
    private static Class<? extends AbstractPlayer> load(String name, String classPath)
            throws IOException, ClassNotFoundException {
        String[] paths = classPath.split(File.pathSeparator);
        URL[] locations = new URL[paths.length];
        for (int i = 0; i < paths.length; i++) {
            locations[i] = new File(paths[i]).toURI().toURL();
        }
        return new URLClassLoader(locations).loadClass(name).asSubclass(AbstractPlayer.class);
    }

    private static ForwardModel start(String file) throws ReflectiveOperationException {
        VGDLFactory.GetInstance().init();
        VGDLRegistry.GetInstance().init();
        Game game = new VGDLParser().parseGame(file);
        game.buildLevel(file.replaceAll("\\.txt$", "_lvl0.txt"), 1);
        Field model = StateObservation.class.getDeclaredField("model");
        model.setAccessible(true);
        return (ForwardModel) model.get(game.getObservation());
    }

    /** A forward model stands in for the real game, which would end at the first late move. */
    private static double play(Class<? extends AbstractPlayer> type, ForwardModel game, int ticks)
            throws ReflectiveOperationException {
        game.setNewSeed(1);
        AbstractPlayer agent = type.getConstructor(StateObservation.class, ElapsedCpuTimer.class)
                .newInstance(new CountedState(game.copy()), timer(CompetitionParameters.INITIALIZATION_TIME));
        calls = 0;
        long nanoseconds = 0;
        for (int tick = 0; tick < ticks && !game.isGameOver(); tick++) {
            StateObservation state = new CountedState(game.copy());
            ElapsedCpuTimer timer = timer(CompetitionParameters.ACTION_TIME);
            ACTIONS action = agent.act(state, timer);
            nanoseconds += timer.elapsed();
            action = game.getAvatarActions(false).contains(action) ? action : ACTIONS.ACTION_NIL;
            agent.logAction(action);
            game.advance(action);
        }
        return nanoseconds / 1e6;
    }

    private static ElapsedCpuTimer timer(long milliseconds) {
        ElapsedCpuTimer timer = new ElapsedCpuTimer();
        timer.setMaxTimeMillis(milliseconds);
        return timer;
    }

    private static final class CountedState extends StateObservation {
        CountedState(ForwardModel model) {
            super(model, 0);
        }

        @Override
        public StateObservation copy() {
            return new CountedState(model.copy());
        }

        @Override
        public void advance(ACTIONS action) {
            calls += isGameOver() ? 0 : 1;
            super.advance(action);
        }
    }
}
