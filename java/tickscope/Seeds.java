package tickscope;

import java.util.Random;
import java.util.SplittableRandom;

/** All the randomness of a decision. Each use has a stream of its own. */
final class Seeds {
    private static SplittableRandom copies;
    private static SplittableRandom generators;
    private static SplittableRandom hashes;
    /** For {@code Math.random} and {@code Collections.shuffle}. */
    private static Random shared;

    static {
        begin(0);
    }

    private Seeds() {}

    static synchronized void begin(long seed) {
        SplittableRandom decision = new SplittableRandom(seed);
        copies = decision.split();
        generators = decision.split();
        hashes = decision.split();
        shared = new Random(decision.nextLong());
        JdkInternals.seedGenerators(decision.nextLong());
    }

    static long forCopy() {
        return copies.nextLong();
    }

    static long forGenerator() {
        return generators.nextLong();
    }

    /** Above 0, as the JVM's are. */
    static int forHash() {
        return hashes.nextInt(1, Integer.MAX_VALUE);
    }

    static Random shared() {
        return shared;
    }
}
