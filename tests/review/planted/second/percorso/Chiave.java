package percorso;

import core.game.StateObservation;
import java.util.Objects;

/** Ciò che distingue due stati: dov'è l'avatar, di che tipo è, e che cosa porta con sé. */
final class Chiave {
    private final int x;
    private final int y;
    private final int tipo;
    private final int oggetti;

    Chiave(StateObservation stato) {
        x = (int) stato.getAvatarPosition().x;
        y = (int) stato.getAvatarPosition().y;
        tipo = stato.getAvatarType();
        oggetti = stato.getAvatarResources().values().stream().mapToInt(Integer::intValue).sum();
    }

    @Override
    public boolean equals(Object altro) {
        if (!(altro instanceof Chiave)) {
            return false;
        }
        Chiave altra = (Chiave) altro;
        return x == altra.x && y == altra.y && tipo == altra.tipo && oggetti == altra.oggetti;
    }

    @Override
    public int hashCode() {
        return Objects.hash(x, y, tipo, oggetti);
    }
}
