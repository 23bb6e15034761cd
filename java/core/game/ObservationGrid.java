package core.game;

import java.util.ArrayList;
import tickscope.Level;

/** The observations in each cell, by column and row. One that lies between cells is in all of them. */
final class ObservationGrid {
    final ArrayList<Observation>[][] cells;
    private final int blockSize;

    @SuppressWarnings({"unchecked", "rawtypes"})
    ObservationGrid(Level level) {
        blockSize = level.blockSize;
        cells = new ArrayList[level.columns][];
        for (int column = 0; column < level.columns; column++) {
            cells[column] = newLists(level.rows);
            for (int row = 0; row < level.rows; row++) {
                cells[column][row] = new ArrayList<>(2);
            }
        }
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    static ArrayList<Observation>[] newLists(int count) {
        return new ArrayList[count];
    }

    void add(Observation observation) {
        change(observation, true);
    }

    void remove(Observation observation) {
        change(observation, false);
    }

    private void change(Observation observation, boolean adds) {
        int x = (int) observation.position.x;
        int y = (int) observation.position.y;
        int column = x / blockSize;
        int row = y / blockSize;
        if (column < 0 || column >= cells.length || row < 0 || row >= cells[0].length) {
            return;
        }
        if (adds && x == column * blockSize && y == row * blockSize) { // Most are in just one cell.
            cells[column][row].add(observation);
            return;
        }
        int lastColumn = x > column * blockSize ? Math.min(column + 1, cells.length - 1) : column;
        int lastRow = y > row * blockSize ? Math.min(row + 1, cells[0].length - 1) : row;
        for (int i = column; i <= lastColumn; i++) {
            for (int j = row; j <= lastRow; j++) {
                if (adds) {
                    cells[i][j].add(observation);
                } else {
                    cells[i][j].remove(observation);
                }
            }
        }
    }
}
