"""Fills in Markdown worksheets from nothing but their text, as a class with honest mistakes would.

    python3 tests/cli/classroom.py FOLDER
"""
import itertools
import re
import sys
from fractions import Fraction
from math import prod
from pathlib import Path

HABITS = (None, "transposed", None, "slip", "decimals", "sum or max", "transposed", "no start",
          None, "lazy")


def cells_of(line):
    return [cell.strip() for cell in line.strip().strip("|").split("|")]


class Problem:
    """One problem of the core, worked by a student who has one habit."""

    def __init__(self, text, habit=None):
        self.text, self.habit = text, habit
        head, _, *rows = map(cells_of, re.search(r"^\| state.*\n(\|.*\n)+", text, re.M)[0]
                             .splitlines())
        self.rows = {row[0]: dict(zip(head[1:], map(Fraction, row[1:]))) for row in rows}
        self.states = list(self.rows)
        observed = re.search("Observed: (.*)", text)
        self.first = int("A state emits as" not in text)
        self.symbols = dict(enumerate(observed[1].split() if observed else [], 1))
        self.times = range(self.first, len(self.symbols) + 1)
        self.has_slipped = False
        if observed:
            self.alpha, self.beta = self.forward(sum), self.backward()
            self.has_slipped = False
            self.delta = self.forward(sum if habit == "sum or max" else max)

    def move(self, i, j):
        return self.rows[j][f"to {i}"] if self.habit == "transposed" else self.rows[i][f"to {j}"]

    def emission(self, t, i, j):
        emitter = i if "as the chain leaves" in self.text else j
        return self.rows[emitter][f"emits {self.symbols[t]}"] if t else 1

    def arc(self, t, i, j):
        return self.move(i, j) * self.emission(t, i, j)

    def start(self, i):
        return 1 if self.habit == "no start" else self.rows[i]["start"]

    def end(self, i):
        return self.rows[i].get("end", 1)

    def worked(self, value):
        """What the student gets for a cell. A slip spoils just one in the table."""
        if self.habit == "slip" and value and not self.has_slipped:
            self.has_slipped = True
            return value * Fraction(7, 9)
        return Fraction(self.written(value))

    def written(self, value):
        return f"{float(value):.3g}" if self.habit == "decimals" else str(value)

    def forward(self, combine):
        table = {(self.first, i): self.worked(self.start(i) * self.emission(self.first, i, i))
                 for i in self.states}
        for t, j in itertools.product(self.times[1:], self.states):
            table[t, j] = self.worked(combine(table[t - 1, i] * self.arc(t, i, j)
                                              for i in self.states))
        return table

    def backward(self):
        table = {(self.times[-1], i): self.end(i) for i in self.states}
        for t, i in itertools.product(self.times[-2::-1], self.states):
            table[t, i] = self.worked(sum(self.arc(t + 1, i, j) * table[t + 1, j]
                                          for j in self.states))
        return table

    def pointer(self, t, j):
        arcs = [i for i in self.states if self.move(i, j)] or self.states
        return max(arcs, key=lambda i: self.delta[t - 1, i] * self.arc(t, i, j))

    def likelihood(self):
        if "Fill in α" in self.text:
            return sum(self.alpha[self.times[-1], i] * self.end(i) for i in self.states)
        return sum(self.start(i) * self.emission(self.first, i, i) * self.beta[self.first, i]
                   for i in self.states)

    def best_path(self):
        path = [max(self.states, key=lambda i: self.delta[self.times[-1], i] * self.end(i))]
        for t in self.times[:0:-1]:
            path.insert(0, self.pointer(t, path[0]))
        return path

    def prior(self, path):
        return self.start(path[0]) * prod(map(self.move, path, path[1:])) * self.end(path[-1])

    def joint(self, path):
        return self.prior(path) * prod(map(self.emission, self.times, path[:1] + path, path))

    def xi(self, t, i, j):
        return self.alpha[t, i] * self.arc(t + 1, i, j) * self.beta[t + 1, j] / self.likelihood()

    def moves(self, i, j):
        return sum(self.xi(t, i, j) for t in self.times[:-1])

    def predict(self, t, state):
        chances = {i: self.start(i) for i in self.states}
        for _ in range(t - 1):
            chances = {j: sum(chances[i] * self.move(i, j) for i in self.states)
                       for j in self.states}
        return chances[state]

    def answer(self, question):
        def product(t, i):
            return self.alpha[t, i] * self.beta[t, i]

        last = self.times[-1] if self.symbols else None
        for pattern, solve in [
            (r"P\(sequence\)", self.likelihood),
            (r"P\(best path", lambda: max(self.delta[last, i] * self.end(i) for i in self.states)),
            ("the best path", lambda: " ".join(self.best_path())),
            (r"of (\w+) at t = (\d)\?$" if "γ" in question else "^$",
             lambda i, t: product(int(t), i) / self.likelihood()),
            ("likeliest state", lambda: " ".join(max(self.states, key=lambda i: product(t, i))
                                                 for t in self.times)),
            (r"from (\w+) at t = (\d) to (\w+)", lambda i, t, j: self.xi(int(t), i, j)),
            (r"moves from (\w+) to (\w+)", self.moves),
            (r"is a\((\w+),(\w+)\)",
             lambda i, j: self.moves(i, j) / sum(self.moves(i, k) for k in self.states)),
            (r"(?:begins|P\(path\) for the path) ([\w ]+)", lambda path: self.prior(path.split())),
            (r"sequence\) for the path ([\w ]+)", lambda path: self.joint(path.split())),
            ("How many paths", lambda: sum(self.joint(list(path)) > 0 for path in itertools.product(
                self.states, repeat=len(self.times)))),
            (r"chance of (\w+) at t = (\d)", lambda i, t: self.predict(int(t), i)),
            (r"a stay in (\w+)", lambda i: 1 / (1 - self.move(i, i))),
            (r"spent in (\w+)", lambda i: f"{float(self.predict(200, i)):.4g}"),
        ]:
            if match := re.search(pattern, question):
                try:
                    value = solve(*match.groups())
                except ZeroDivisionError:
                    return ""
                return value if isinstance(value, str) else self.written(value)
        raise ValueError(question)

    def fill_table(self, match):
        head, rule, *rows = match[0].splitlines()
        lines = [head, rule]
        for t, symbol, *_ in map(cells_of, rows):
            cells = [t, symbol]
            for letter, state in re.findall(r"(.)\((\w+)\)", head):
                if letter == "ψ":
                    cells.append(self.pointer(int(t), state) if int(t) > self.first else "")
                else:
                    table = {"α": self.alpha, "β": self.beta, "δ": self.delta}[letter]
                    cells.append(self.written(table[int(t), state]))
            lines.append(f"| {' | '.join(cells)} |")
        return "\n".join(lines) + "\n"

    def filled(self):
        text = re.sub(r"^\| t .*\n(\|.*\n)+", self.fill_table, self.text, flags=re.M)
        if self.habit == "lazy":
            return text
        return re.sub(r"^\(.\) (.*)\n\nAnswer:", lambda m: f"{m[0]} {self.answer(m[1])}", text,
                      flags=re.M)


def fill(sheet, habit=None):
    title, *problems = re.split(r"(?=^## Problem)", sheet, flags=re.M)
    return title + "".join(Problem(text, habit).filled() for text in problems)


def fill_folder(folder):
    """Returns the habit behind each file."""
    habits = dict(zip(sorted(Path(folder).glob("*.md")), itertools.cycle(HABITS)))
    for path, habit in habits.items():
        path.write_text(fill(path.read_text(encoding="utf-8"), habit), encoding="utf-8")
    return {path.name: habit for path, habit in habits.items()}


if __name__ == "__main__":
    fill_folder(sys.argv[1])
