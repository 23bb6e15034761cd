package searches;

import core.game.StateObservation;
import ontology.Types;

/** What the searches share: a state's worth, and the line in which each reports what it held. */
final class Report {
    private final StringBuilder rows = new StringBuilder();

    static double worth(StateObservation state) {
        double loss = state.getGameWinner() == Types.WINNER.PLAYER_LOSES ? 100 : 0;
        return state.getGameScore() - loss + state.getAvatarPosition().x / state.getBlockSize() / 8;
    }

    static String then(String path, Types.ACTIONS action) {
        return (path + " " + action.name().substring("ACTION_".length())).trim();
    }

    void node(String path, double visits, double mean) {
        add("\"" + path + "\": [" + visits + ", " + mean + "]");
    }

    void individual(String plan, double fitness) {
        add("[\"" + plan + "\", " + fitness + "]");
    }

    void printTree() {
        System.out.println("{\"trees\": [{" + rows + "}]}");
    }

    void printPopulation() {
        System.out.println("{\"population\": [" + rows + "]}");
    }

    private void add(String row) {
        rows.append(rows.length() == 0 ? "" : ", ").append(row);
    }
}
