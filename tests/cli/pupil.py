"""A student who works by listing every path, and may make one mistake throughout."""
import itertools
import random
from fractions import Fraction
from math import prod

CONVENTIONS = ("state", "arrival", "departure", "arc")
STATES, SYMBOLS = "XYZ", "abc"


class Problem:
    """A model with no zeros and no two entries alike, so that each mistake gives its own number."""

    def __init__(self, seed, emits, ends, observed="abca"):
        rng = random.Random(f"{seed} {emits} {ends}")

        def row(keys):
            weights = rng.sample(range(1, 60), len(keys))
            return {key: Fraction(w, sum(weights)) for key, w in zip(keys, weights)}

        self.emits, self.ends, self.observed = emits, ends, observed
        self.start = row(STATES)
        self.moves = {i: row(STATES + "." * ends) for i in STATES}
        emitters = [i + j for i in STATES for j in STATES] if emits == "arc" else STATES
        self.emissions = {emitter: row(SYMBOLS) for emitter in emitters}
        self.times = range(emits == "state", len(observed) + 1)

    def __str__(self):
        def line(head, values):
            return f"{head} {' '.join(map(str, values))}\n"

        text = line("states", STATES) + line("symbols", SYMBOLS) + f"emits {self.emits}\n"
        text += line("start", self.start.values())
        if self.ends:
            text += line("end", [self.moves[i]["."] for i in STATES])
        for i in STATES:
            text += line(f"transition {i}:", [self.moves[i][j] for j in STATES])
        for emitter, values in self.emissions.items():
            text += line(f"emission {' -> '.join(emitter)}:", values.values())
        return text + line("observe", self.observed)

    def emission(self, t, i, j, slip):
        if slip == "no emission":
            return 1
        if slip == "wrong end":
            i, j = j, i
        t += {"early symbol": -1, "late symbol": 1}.get(slip, 0)
        symbol = self.observed[min(max(t, 1), len(self.observed)) - 1]
        return self.emissions[{"departure": i, "arc": i + j}.get(self.emits, j)][symbol]

    def arc(self, t, i, j, slip=None):
        move = self.moves[j][i] if slip == "transposed" else self.moves[i][j]
        return move * self.emission(t, i, j, slip)

    def first(self, i, slip=None):
        start = 1 if slip == "no start" else self.start[i]
        return start * (self.emission(1, i, i, slip) if self.emits == "state" else 1)

    def end(self, i, slip=None):
        return self.moves[i]["."] if self.ends and slip != "no end" else 1

    def along(self, t, path, slip):
        return prod(self.arc(t + n + 1, i, j, slip) for n, (i, j) in enumerate(zip(path, path[1:])))

    def joint(self, path, slip=None):
        return (self.first(path[0], slip) * self.along(self.times[0], path, slip)
                * self.end(path[-1], slip))

    def cell(self, name, t, i, slip=None):
        combine = max if (name == "delta") != (slip == "sum or max") else sum
        if name == "beta":
            return combine(self.along(t, i + rest, slip) * self.end((i + rest)[-1], slip)
                           for rest in paths(self.times[-1] - t))
        return combine(self.first((rest + i)[0], slip) * self.along(self.times[0], rest + i, slip)
                       for rest in paths(t - self.times[0]))

    def terms(self, name, t, i, neighbours=None, slip=None):
        """One step, from the right neighbours or from those given."""
        other = t + 1 if name == "beta" else t - 1
        neighbours = neighbours or {j: self.cell(name, other, j) for j in STATES}
        if name == "beta":
            return {j: self.arc(other, i, j, slip) * neighbours[j] for j in STATES}
        return {j: neighbours[j] * self.arc(t, j, i, slip) for j in STATES}

    def total(self, combine, slip=None):
        return combine(self.joint(path, slip) for path in paths(len(self.times)))


def paths(length):
    return map("".join, itertools.product(STATES, repeat=length))


def problems(seeds=2):
    return [Problem(seed, emits, ends) for seed in range(seeds) for emits in CONVENTIONS
            for ends in (False, True)]
