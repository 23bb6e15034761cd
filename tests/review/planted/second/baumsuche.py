"""Monte-Carlo-Baumsuche, rekursiv. Jeder Knoten ist ein dict und behält seinen Spielzustand."""

from math import exp, log, sqrt

from tickscope import Agent

DURCHLAEUFE = 100
TIEFE = 8
C = 0.5


def neuer_knoten(zustand):
    return {"zustand": zustand, "n": 0, "summe": 0.0, "kinder": {}}


def mittel(knoten):
    return knoten["summe"] / knoten["n"]


def eintragen(knoten, wert):
    knoten["n"] += 1
    knoten["summe"] += wert
    return wert


def auswaehlen(knoten):
    def schranke(kind):
        neugier = C * sqrt(log(knoten["n"] + 1) / kind["n"])
        return mittel(kind) + neugier

    return max(knoten["kinder"].values(), key=schranke)


class Baumsuche(Agent):
    remembers = False

    def act(self, state, budget):
        self.zuege = list(state.actions)
        self.startpunkte = state.score
        wurzel = neuer_knoten(state)
        for _ in range(DURCHLAEUFE):
            self.besuchen(wurzel)
        kinder = wurzel["kinder"]
        return max(kinder, key=lambda zug: mittel(kinder[zug]))

    def besuchen(self, knoten):
        """Ein Durchlauf ab diesem Knoten. Auf dem Rückweg wird das Ergebnis eingetragen."""
        zustand = knoten["zustand"]
        if zustand.outcome is not None:
            return eintragen(knoten, self.bewerten(zustand))

        for zug in self.zuege:
            if zug not in knoten["kinder"]:
                folge = zustand.copy()
                folge.advance(zug)
                blatt = knoten["kinder"][zug] = neuer_knoten(folge)
                wert = eintragen(blatt, self.ausspielen(folge))
                return eintragen(knoten, wert)

        return eintragen(knoten, self.besuchen(auswaehlen(knoten)))

    def ausspielen(self, zustand):
        probe = zustand.copy()
        if probe.outcome is None:
            probe.rollout(TIEFE)
        return self.bewerten(probe)

    def bewerten(self, zustand):
        """0 für eine Niederlage, 1 für einen Sieg, sonst je nach Punktgewinn dazwischen."""
        if zustand.outcome is not None:
            return 1.0 if zustand.outcome == "win" else 0.0
        return 0.1 + 0.8 / (1 + exp(self.startpunkte - zustand.score))
