package tickscope;

/** What one decision has seen of a site. */
final class SiteTally {
    final TracedMethod method;
    final TracedMethod.Site site;
    long steps;
    long entries;
    /** Just before any of its takes. */
    int mostWaiting;
    boolean isStop;
    /** Of the collection that was last taken from here. */
    TakeLog log;

    /** How many running calls are inside it. */
    private int depth;
    private long modelCalls;

    SiteTally(TracedMethod method, TracedMethod.Site site) {
        this.method = method;
        this.site = site;
    }

    void open() {
        if (depth++ == 0) {
            modelCalls -= Clock.calls();
        }
    }

    void close() {
        if (--depth == 0) {
            modelCalls += Clock.calls();
        }
    }

    /** Of the forward model, made inside it. */
    long modelCalls() {
        return depth == 0 ? modelCalls : modelCalls + Clock.calls();
    }
}
