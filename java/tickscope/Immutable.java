package tickscope;

/** What never changes, so that a {@link Snapshot} need not look inside it. */
interface Immutable {
    /** Roughly what keeping it costs. */
    default int bytes() {
        return 0;
    }
}
