"""Start-up, and everything else that a user can type."""

import sys
from pathlib import Path

import inputs
from measure import duration, hmmlab, process, ratio, row, table, within
from terminal import prompt

# Each is run on a model of 4 states with one sequence of the given length, and of ten times that.
ON_A_SEQUENCE = {
    100: ("paths 10", "draw trellis", "draw trellis > out.svg", "forward > out.tex", "xi",
          "counts", "train", "train restarts 4"),
    10_000: ("forward", "backward", "posterior", "viterbi", "xi", "--json posterior",
             "posterior > out.csv", "viterbi > out.md", "counts", "paths 10", "compare",
             "explain gamma(5000,s1)", "print possible_paths", "predict 10", "plot",
             "plot > out.svg", "train 10", "train viterbi"),
    1_000_000: ("show", "sample {length}", "save out.hmm", "decode", "decode posterior > out.csv",
                "append a; undo", "plot"),
}
# Each is run on a model of 45 states with 5,000 symbols, and with 50,000.
ON_A_MODEL = ("set digits 4", "show", "save out.hmm", "normalize; undo", "randomize",
              "convert arrival", "stationary", "sample 1000; train 1")


def startup() -> None:
    """The time to a first table."""
    ours = hmmlab("coin", "forward", as_json=False, most=50).seconds
    theirs = process(sys.executable, "-c", "import hmmlearn.hmm").seconds
    table("Start-up", "`hmmlab coin -e forward` (goal 10 ms)", "Importing hmmlearn",
          "Ratio (goal 50x)")
    row(within(ours, 0.01), duration(theirs), ratio(theirs / ours, 50))


def on_a_sequence(command: str, length: int) -> str:
    line = f"read {length}.txt; {command.removeprefix('--json ').format(length=length)}"
    return duration(hmmlab("model.hmm", line, command.startswith("--json"), most=3).seconds)


def completion(model: str) -> str:
    with prompt(model) as terminal:
        terminal.type("observe w499")
        terminal.type("\t")
        return duration(terminal.type("\t"))


def rows_in_a_script(states: int) -> str:
    names = [f"s{k}" for k in range(states)]
    lines = [f"states {' '.join(names)}", "symbols a b",
             *(f"{part} {name}: uniform" for part in ("transition", "emission") for name in names)]
    Path("rows.txt").write_text("\n".join(lines), encoding="utf-8")
    return duration(hmmlab(None, "run rows.txt").seconds)


def commands() -> None:
    """Every other command, at a usual size and at ten times that."""
    table("Other commands, as whole processes that first load the model and the data",
          "Command", "Size", "Time", "At ten times the size")
    model = inputs.dense(4)
    model.emissions //= 10**5
    model.write(Path("model.hmm"), fractions=True)
    for length, lines in ON_A_SEQUENCE.items():
        for size in (length, 10 * length):
            inputs.write_symbols(Path(f"{size}.txt"), model, inputs.sample(model, size))
        for line in lines:
            row(f"`{line.format(length='N')}`", f"{length:,} symbols",
                on_a_sequence(line, length), on_a_sequence(line, 10 * length))

    models = [str(inputs.dense(45, words).write(Path(f"{words}.hmm"), fractions=True))
              for words in (5000, 50_000)]
    for line in ON_A_MODEL:
        row("loading alone" if line == ON_A_MODEL[0] else f"`{line}`", "45 states, 5,000 words",
            *(duration(hmmlab(name, line, as_json=False, most=2).seconds) for name in models))
    row("Tab, to its list", "5,000 words", *map(completion, models))
    row("A script that defines each row", "400 states", *map(rows_in_a_script, (400, 4000)))
