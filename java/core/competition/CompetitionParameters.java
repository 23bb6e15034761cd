package core.competition;

import tools.ElapsedCpuTimer;

/** The competition's limits. Times are in milliseconds. */
public class CompetitionParameters {
    public static final int INITIALIZATION_TIME = 1000;
    public static final int ACTION_TIME = 40;
    public static final int ACTION_TIME_DISQ = 50;
    public static final int TEAR_DOWN_TIME = 100;
    /** That of the game in hand. It is no constant, so that javac does not copy it into the agent. */
    public static final int MAX_TIMESTEPS = Integer.getInteger("tickscope.maxTicks", 2000);
    public static final boolean TIME_CONSTRAINED = true;
    public static final boolean OS_WIN = System.getProperty("os.name").contains("Windows");

    /** Only older versions of GVGAI have this. */
    public static final ElapsedCpuTimer.TimerType TIMER_TYPE = ElapsedCpuTimer.TimerType.CPU_TIME;
}
