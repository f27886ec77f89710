"""From a keystroke to the end of its frame."""

from pathlib import Path

import inputs
from measure import row, table, within
from terminal import prompt

END, HOME = "\x1bOF", "\x1bOH"
KEYS = (" ", " ", "b", END, "b", "b", "n", HOME, " ", "j500000\r", " ", END)


def slowest(algorithm: str) -> tuple[float, float]:
    with prompt("model.hmm", "-e", "read symbols.txt") as terminal:
        opening = terminal.type(f"step {algorithm}\r", until="prompt")
        return opening, max(terminal.type(key) for key in KEYS)


def view() -> None:
    """The trellis view on a million columns."""
    table("The view on a million columns", "Algorithm", "States", "Opens in (goal 100 ms)",
          "Slowest key, jumps included (goal 16 ms)")
    for model in (inputs.casino(), inputs.dense(8)):
        model.write(Path("model.hmm"), fractions=True)
        inputs.write_symbols(Path("symbols.txt"), model, inputs.sample(model, 1_000_000))
        for algorithm in ("forward", "backward", "posterior", "viterbi"):
            attempts = [slowest(algorithm), slowest(algorithm)]
            opening, key = (min(attempt[k] for attempt in attempts) for k in (0, 1))
            row(algorithm, model.states, within(opening, 0.1), within(key, 0.016))
