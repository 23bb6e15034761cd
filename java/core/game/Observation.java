package core.game;

import tools.Vector2d;

/** One sprite, as an agent sees it. Equal observations have different hashes, as in GVGAI. */
@SuppressWarnings("overrides")
public class Observation implements Comparable<Observation> {
    /** One of the TYPE_ constants of {@link ontology.Types}. */
    public int category;

    /** The number of the sprite's type. */
    public int itype;

    /** The sprite's own number. */
    public int obsID;

    /** The top left corner, in pixels. */
    public Vector2d position;

    /** The point from which sqDist was measured. */
    public Vector2d reference;

    public double sqDist;

    public Observation() {
        category = -1;
        itype = -1;
        obsID = -1;
        position = new Vector2d();
        sqDist = -1;
    }

    public Observation(int itype, int id, Vector2d position, Vector2d reference, int category) {
        set(itype, id, position, reference, category);
    }

    public void update(int itype, int id, Vector2d position, Vector2d reference, int category) {
        set(itype, id, position, reference, category);
    }

    private void set(int itype, int id, Vector2d position, Vector2d reference, int category) {
        this.category = category;
        this.itype = itype;
        this.obsID = id;
        this.position = position;
        this.reference = reference;
        this.sqDist = position.sqDist(reference);
    }

    /** Nearest first. Both are measured from this one's reference, whatever the other's is. */
    @Override
    public int compareTo(Observation other) {
        double theirs = other.position.sqDist(reference);
        if (sqDist < theirs) {
            return -1;
        }
        return sqDist > theirs ? 1 : 0;
    }

    @Override
    public boolean equals(Object object) {
        if (!(object instanceof Observation)) {
            return false;
        }
        Observation other = (Observation) object;
        return obsID == other.obsID
                && itype == other.itype
                && category == other.category
                && position.equals(other.position);
    }

    @Override
    public String toString() {
        return String.format(
                "Observation{category=%s, itype=%s, obsID=%s, position=%s, reference=%s, sqDist=%s}\n",
                category, itype, obsID, position, reference, sqDist);
    }
}
