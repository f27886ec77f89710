"""How fast each layout of data, and of a matrix, is read."""

import random
from pathlib import Path

from measure import hmmlab, row, table

COUNT = 1_000_000


def layouts() -> dict[str, tuple[str, str]]:
    """Each layout's text, which holds COUNT items, and the command that takes it."""
    generator = random.Random(1)
    symbols = generator.choices("012", k=COUNT)
    words = generator.choices([f"w{k}" for k in range(5000)], k=COUNT)
    entries = ", ".join(["0.001"] * 1000)
    declared = "states X; symbols 0 1 2; read input"
    Path("labels").write_text("".join(generator.choices("XY", k=COUNT)))
    return {
        "characters": ("".join(symbols), declared),
        "characters, with a file of labels": ("".join(symbols), "read input labels labels"),
        "spaced symbols, after their length": (f"{COUNT} " + " ".join(symbols), declared),
        "a Python list": (str(symbols), declared),
        "a word on each line": ("\n".join(words), "read input words"),
        "word_TAG": (" ".join(word + "_N" for word in words), "read input"),
        "a table of 1,000 subjects, sorted by time": (
            "id,seen\n" + "".join(f"p{t % 1000},{y}\n" for t, y in enumerate(symbols)),
            declared + " by id"),
        "a matrix in CSV": ((entries + "\n") * 1000, "load input transition"),
        "a matrix in brackets": ("[" + f"[{entries}],\n" * 1000 + "]", "load input transition"),
    }


def reading() -> None:
    """Reading a million symbols, or entries, in each layout."""
    table("Reading a million items, as a whole process", "Layout", "Milliseconds")
    for name, (text, command) in layouts().items():
        Path("input").write_text(text)
        row(name, f"{hmmlab(None, command).seconds * 1000:,.0f}")
