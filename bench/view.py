"""From a keystroke to the end of its frame."""

from pathlib import Path

import inputs
from measure import row, table, within
from terminal import prompt

END, HOME, UP, DOWN = "\x1bOF", "\x1bOH", "\x1bOA", "\x1bOB"
KEYS = (" ", " ", "b", END, "b", "b", "n", HOME, " ", "j500000\r", " ", END)
MANY_STATES_KEYS = (" ",) * 12 + (DOWN, UP, "n", "t", "m", " ", "m", "r", DOWN, "r", "d", " ", "d",
                                  END, "b", HOME)


def slowest(algorithm: str, keys: tuple[str, ...]) -> tuple[float, float]:
    with prompt("model.hmm", "-e", "read symbols.txt") as terminal:
        opening = terminal.type(f"step {algorithm}\r", until="prompt")
        return opening, max(terminal.type(key) for key in keys)


def view() -> None:
    """The trellis view on a million columns, and on many states."""
    table("The view", "Algorithm", "States", "Columns", "Opens in (goal 100 ms)",
          "Slowest key, jumps included (goal 16 ms)")
    for model, length, keys in ((inputs.casino(), 1_000_000, KEYS),
                                (inputs.dense(8), 1_000_000, KEYS),
                                (inputs.dense(49), 25, MANY_STATES_KEYS),
                                (inputs.dense(500), 25, MANY_STATES_KEYS)):
        model.write(Path("model.hmm"), fractions=True)
        inputs.write_symbols(Path("symbols.txt"), model, inputs.sample(model, length))
        for algorithm in ("forward", "backward", "posterior", "viterbi"):
            attempts = [slowest(algorithm, keys), slowest(algorithm, keys)]
            opening, key = (min(attempt[k] for attempt in attempts) for k in (0, 1))
            row(algorithm, model.states, length, within(opening, 0.1), within(key, 0.016))
