"""Seeded models and sequences, and the files in which each program reads them."""

import bisect
import itertools
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

Array = Any
LETTERS = "abcdefghijklmnopqrstuvwxyz"


@dataclass
class Model:
    """Rows of whole numbers. Each stands for its share of the row's sum."""

    start: Array
    moves: Array
    emissions: Array

    @property
    def states(self) -> int:
        return len(self.start)

    @property
    def symbols(self) -> list[str]:
        count = self.emissions.shape[1]
        return list(LETTERS[:count]) if count <= len(LETTERS) else [f"w{k}" for k in range(count)]

    def probabilities(self) -> list[Array]:
        return [rows / rows.sum(axis=-1, keepdims=True)
                for rows in (self.start, self.moves, self.emissions)]

    def write(self, path: Path, fractions: bool = False) -> Path:
        """Decimals have all 17 digits, as a program would export them."""
        def row(weights: Array, names: list[str]) -> str:
            total = int(weights.sum())
            named = not weights.all()
            return " ".join((f"{name}=" if named else "")
                            + (f"{weight}/{total}" if fractions else repr(weight / total))
                            for name, weight in zip(names, weights.tolist()) if weight)

        states, symbols = [f"s{i}" for i in range(self.states)], self.symbols
        lines = [f"states {' '.join(states)}", f"symbols {' '.join(symbols)}",
                 f"start {row(self.start, states)}"]
        lines += [f"transition {s}: {row(r, states)}" for s, r in zip(states, self.moves)]
        lines += [f"emission {s}: {row(r, symbols)}" for s, r in zip(states, self.emissions)]
        path.write_text("\n".join(lines) + "\n")
        return path


def casino() -> Model:
    """The occasionally dishonest casino of Durbin, Eddy, Krogh and Mitchison."""
    return Model(np.array([1, 1]), np.array([[19, 1], [1, 9]]),
                 np.array([[1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 5]]))


def dense(states: int, symbols: int = 8) -> Model:
    generator = np.random.default_rng([states, symbols])
    return Model(*(generator.integers(1, 10**6, shape)
                   for shape in ([states], [states, states], [states, symbols])))


def left_to_right(states: int) -> Model:
    model = dense(states)
    model.moves = np.triu(np.tril(model.moves, 1))
    model.start[1:] = 0
    return model


def sample(model: Model, length: int) -> Array:
    """Draws up to 200,000 symbols from the model, and repeats them to make up the length."""
    draw = random.Random(length).random
    start, moves, emissions = (rows.cumsum(axis=-1).tolist() for rows in model.probabilities())
    symbols, choices = [], start
    for _ in range(min(length, 200_000)):
        state = bisect.bisect(choices, draw() * choices[-1])
        symbols.append(bisect.bisect(emissions[state], draw() * emissions[state][-1]))
        choices = moves[state]
    return np.resize(np.array(symbols, np.uint8 if len(model.symbols) < 256 else np.int32), length)


def write_symbols(path: Path, model: Model, symbols: Array) -> Path:
    names = model.symbols
    if len(names) <= len(LETTERS):
        with path.open("wb") as file:
            (symbols + ord("a")).tofile(file)
            file.write(b"\n")
    else:
        path.write_text(" ".join(names[k] for k in symbols.tolist()) + "\n")
    return path


def tagged_sentences(count: int, tags: int, words: int) -> list[list[tuple[int, int]]]:
    """(word, tag) pairs. Every word occurs; a few are common, and those may take several tags."""
    generator = random.Random(count)
    zipf = list(itertools.accumulate(1 / rank for rank in range(1, words + 1)))
    lengths = [generator.randint(5, 35) for _ in range(count)]
    text = list(range(words))
    text += generator.choices(text, cum_weights=zipf, k=sum(lengths) - words)
    generator.shuffle(text)
    pairs = ((word, (word + generator.choice((0, 0, 0, 0, 7, 11))) % tags) for word in text)
    return [list(itertools.islice(pairs, length)) for length in lengths]
