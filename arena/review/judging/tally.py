"""Counts of successes, and whether two of them really differ."""

from dataclasses import dataclass
from math import comb, lgamma


@dataclass
class Tally:
    successes: int = 0
    trials: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.successes + other.successes, self.trials + other.trials)

    def __sub__(self, other: "Tally") -> "Tally":
        return Tally(self.successes - other.successes, self.trials - other.trials)

    def note(self, is_success: bool) -> None:
        self.successes += is_success
        self.trials += 1

    @property
    def failures(self) -> int:
        return self.trials - self.successes

    @property
    def share(self) -> float:
        return self.successes / self.trials if self.trials else 0

    @property
    def log_likelihood(self) -> float:
        """That all its trials had one chance, which is likelier near 0 or 1 (Jeffreys's prior)."""
        return lgamma(self.successes + 0.5) + lgamma(self.failures + 0.5) - lgamma(self.trials + 1)

    def p_above(self, other: "Tally") -> float:
        """The chance of such a lead over an equally good other: Fisher's exact test, one-sided."""
        both = self + other
        ways = sum(
            comb(self.trials, ours) * comb(other.trials, both.successes - ours)
            for ours in range(self.successes, min(self.trials, both.successes) + 1)
        )
        return ways / comb(both.trials, both.successes)
