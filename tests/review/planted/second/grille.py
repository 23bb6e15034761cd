"""A* sur une grille relevée à chaque tour. Le modèle du jeu ne sert pas."""

from dataclasses import dataclass

from tickscope import Action, Agent

OBSTACLES = {
    "boulder",
    "bush",
    "chest",
    "fire",
    "hedge",
    "hole",
    "spikes",
    "tombstone",
    "tree",
    "wall",
    "water",
}
BUTS = {"coin", "flag", "gem", "key", "fish", "sheep", "star"}
PAS = {Action.UP: (0, -1), Action.DOWN: (0, 1), Action.LEFT: (-1, 0), Action.RIGHT: (1, 0)}
LIMITE = 600


@dataclass
class Noeud:
    case: tuple[int, int]
    g: int
    h: int
    parent: "Noeud | None" = None
    action: Action = Action.NIL

    @property
    def f(self):
        return self.g + self.h


def distance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


class Grille(Agent):
    def act(self, state, budget):
        self.libres = {(x, y) for x in range(state.width) for y in range(state.height)}
        buts = []
        for sprite in state.sprites():
            if sprite.type in BUTS:
                buts.append(sprite.cell)
            elif sprite.type in OBSTACLES or sprite.category in ("npc", "portal"):
                self.libres.discard(sprite.cell)
        self.pas = {action: PAS[action] for action in state.actions if action in PAS}

        depart = state.avatar.cell
        buts = [but for but in buts if but != depart and but in self.libres]
        noeud = self.chercher(depart, buts) if buts else None
        if noeud is None:
            issues = [action for action, _ in self.voisins(depart)]
            return self.rng.choice(issues or state.actions)

        chemin = []
        while noeud.parent is not None:
            chemin.append(noeud.action)
            noeud = noeud.parent
        chemin.reverse()
        return chemin[0]

    def voisins(self, case):
        for action, (dx, dy) in self.pas.items():
            voisine = (case[0] + dx, case[1] + dy)
            if voisine in self.libres:
                yield action, voisine

    def chercher(self, depart, buts):
        def heuristique(case):
            return min(distance(case, but) for but in buts)

        self.ouverts = [Noeud(depart, 0, heuristique(depart))]
        self.fermes = []
        while self.ouverts and len(self.fermes) < LIMITE:
            self.ouverts.sort(key=lambda noeud: (noeud.f, noeud.h))
            courant = self.ouverts.pop(0)
            if courant.case in buts:
                return courant
            self.fermes.append(courant.case)

            for action, case in self.voisins(courant.case):
                if case in self.fermes:
                    continue
                suivant = Noeud(case, courant.g + 1, heuristique(case), courant, action)
                ancien = next((noeud for noeud in self.ouverts if noeud.case == case), None)
                if ancien is None:
                    self.ouverts.append(suivant)
                elif suivant.g < ancien.g:
                    self.ouverts[self.ouverts.index(ancien)] = suivant
        return None
