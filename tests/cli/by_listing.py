"""Small models worked out by listing every path, to check what the program exports."""
from fractions import Fraction
from itertools import product
from pathlib import Path

AWKWARD = str(Path(__file__).with_name("awkward.hmm"))
AWKWARD_STATES = ["a_b&%", "<s>", "=1+1"]
AWKWARD_SYMBOLS = ["$x^2", "|", '"', "日本", "Éçü", "[*]", "\\N,~", "``"]


def fractions(text):
    return [[Fraction(x) for x in row.split()] for row in text.split(";")]


class Listing:
    """A model that emits in its states, and one sequence."""

    def __init__(self, start, moves, emits, symbols):
        self.start, self.moves, self.emits = fractions(start)[0], fractions(moves), fractions(emits)
        self.states = "XYZW"[:len(self.start)]
        self.symbols = symbols
        rows = [f"{word} {state}: " + " ".join(map(str, row))
                for word, matrix in (("transition", self.moves), ("emission", self.emits))
                for state, row in zip(self.states, matrix)]
        self.text = "\n".join([f"states {' '.join(self.states)}", "symbols a b", f"start {start}",
                               *rows, f"observe {symbols}", ""])

    def joint(self, path):
        chance = self.start[path[0]]
        for t, state in enumerate(path):
            chance *= self.emits[state]["ab".index(self.symbols[t])]
            chance *= self.moves[path[t - 1]][state] if t else 1
        return chance

    def paths(self, length=None):
        return list(product(range(len(self.states)), repeat=length or len(self.symbols)))

    def column(self, t, combine=sum):
        """Alpha in column t, from 1; or with max, delta."""
        return [combine(self.joint(p) for p in self.paths(t) if p[-1] == i)
                for i in range(len(self.states))]

    def gamma(self, t):
        total = sum(map(self.joint, self.paths()))
        return [sum(self.joint(p) for p in self.paths() if p[t - 1] == i) / total
                for i in range(len(self.states))]

    def best_path(self):
        return [self.states[i] for i in max(self.paths(), key=self.joint)]

    def likeliest_states(self):
        gammas = [self.gamma(t + 1) for t in range(len(self.symbols))]
        return [self.states[g.index(max(g))] for g in gammas]


TWO = Listing("3/5 2/5", "7/10 3/10; 2/5 3/5", "9/10 1/10; 1/5 4/5", "abba")
THREE = Listing("1/2 1/3 1/6", "1/2 1/3 1/6; 1/7 4/7 2/7; 2/5 1/5 2/5",
                "3/4 1/4; 1/3 2/3; 1/9 8/9", "abbab")


def ring(count, reach):
    """A model in which each state moves to the next `reach` states."""
    rows = [f"transition s{i}: " + " ".join(f"s{(i + k + 1) % count}=1/{reach}"
                                            for k in range(reach)) + f"\nemission s{i}: 1/2 1/2"
            for i in range(count)]
    return "\n".join(["states " + " ".join(f"s{i}" for i in range(count)), "symbols a b",
                      "start s0=1", *rows, "observe abab", ""])
