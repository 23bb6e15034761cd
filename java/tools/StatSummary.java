package tools;

/** The running mean, spread and range of a sample. */
public class StatSummary {
    public String name;

    private int count;
    private int wins;
    private double sum;
    private double sumOfSquares;
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;

    // Once read, these two last until the next add. As in GVGAI, they even outlast a reset.
    private double mean;
    private double deviation;
    private boolean isComputed;

    public StatSummary() {
        this("");
    }

    public StatSummary(String name) {
        this.name = name;
    }

    public StatSummary copy() {
        StatSummary copy = new StatSummary(name);
        copy.add(this);
        copy.mean = mean;
        copy.deviation = deviation;
        copy.isComputed = isComputed;
        return copy;
    }

    public final void reset() {
        count = 0;
        wins = 0;
        sum = 0;
        sumOfSquares = 0;
        min = Double.POSITIVE_INFINITY;
        max = Double.NEGATIVE_INFINITY;
    }

    public void add(double value) {
        include(1, value, value * value, value, value);
    }

    public void add(Number value) {
        add(value.doubleValue());
    }

    public void add(double... values) {
        for (double value : values) {
            add(value);
        }
    }

    public void add(StatSummary other) {
        include(other.count, other.sum, other.sumOfSquares, other.min, other.max);
        wins += other.wins;
    }

    private void include(int values, double total, double squares, double lowest, double highest) {
        count += values;
        sum += total;
        sumOfSquares += squares;
        min = Math.min(min, lowest);
        max = Math.max(max, highest);
        isComputed = false;
    }

    public void addWin() {
        wins++;
    }

    public int n() {
        return count;
    }

    public double sum() {
        return sum;
    }

    public double min() {
        return min;
    }

    public double max() {
        return max;
    }

    public double mean() {
        compute();
        return mean;
    }

    /** The sample's standard deviation, with n - 1 as the divisor. */
    public double sd() {
        compute();
        return deviation;
    }

    public double stdErr() {
        return sd() / Math.sqrt(count);
    }

    /** The sum of squared differences from the mean. */
    public double sumSquareDiff() {
        return sumOfSquares - count * mean() * mean();
    }

    public double winPercent() {
        return 100.0 * wins / count;
    }

    private void compute() {
        if (!isComputed) {
            isComputed = true;
            mean = sum / count;
            // Rounding can make the sum slightly negative.
            deviation = Math.sqrt(Math.max(sumSquareDiff(), 0) / (count - 1));
        }
    }

    @Override
    public String toString() {
        return String.format(
                "%s min = %s\n max = %s\n ave = %s\n sd  = %s\n se  = %s\n"
                        + " sum  = %s\n sumsq  = %s\n wins = %s\n wins%% = %s\n n   = %s",
                name == null ? "" : name, min, max, mean(), sd(), stdErr(), sum, sumOfSquares, wins, winPercent(), count);
    }
}
