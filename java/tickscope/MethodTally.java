package tickscope;

/** What one decision has seen of a method. */
final class MethodTally {
    final TracedMethod method;
    final SiteTally[] sites;
    int calls;
    /** The latest that has returned, and how many calls of any method had returned by then. */
    Call latest;
    long latestTime;

    MethodTally(TracedMethod method) {
        this.method = method;
        sites = new SiteTally[method.sites.size()];
        for (int i = 0; i < sites.length; i++) {
            sites[i] = new SiteTally(method, method.sites.get(i));
        }
    }
}
