"""Exact arithmetic against a GMP rational in each cell."""

import math
from fractions import Fraction
from pathlib import Path

import inputs
import peers
from inputs import Array
from measure import duration, hmmlab, process, ratio, require, row, table, within


def prepare(length: int) -> Array:
    model = inputs.casino()
    symbols = inputs.sample(model, length)
    model.write(Path("model.hmm"), fractions=True)
    inputs.write_symbols(Path("symbols.txt"), model, symbols)
    return symbols


def script(commands: str) -> str:
    return f"set arithmetic exact; read symbols.txt; {commands}"


def race(work: str, job: str, length: int, goal: int, commands: str, last_cell: str) -> None:
    """Both are whole processes. The peer prints only its last fraction."""
    peer = process(*peers.gmp_command(job, inputs.casino(), prepare(length)))
    theirs = peer.output.read_text().strip()
    ours = hmmlab("model.hmm", script(f"print {last_cell}"), most=1).value()
    require(ours == theirs, work)
    run = hmmlab("model.hmm", script(commands), as_json=commands.startswith("print"), most=20)
    row(work, f"{length:,}", duration(run.seconds), duration(peer.seconds),
        ratio(peer.seconds / run.seconds, goal), f"{goal}x")


def ln(text: str) -> float:
    """From the first digits: Python takes long to read millions of them."""
    numerator, denominator = text.split("/")
    leading = Fraction(int(numerator[:30]), int(denominator[:30]))
    return math.log(leading) + (len(numerator) - len(denominator)) * math.log(10)


def exact() -> None:
    """Exact fractions, on the dishonest casino."""
    table("Exact arithmetic, 2 states", "Work", "Symbols", "hmmlab", "GMP rationals", "Ratio",
          "Goal")
    race("Likelihood, as a reduced fraction", "likelihood", 10_000, 1000, "print likelihood",
         "likelihood")
    race("Viterbi's table", "viterbi", 1000, 10, "viterbi", "delta(1000,s1)")
    race("Viterbi's last cell", "viterbi", 1000, 10, "print delta(1000,s1)", "delta(1000,s1)")
    race("Posterior tables", "posterior", 1000, 10, "posterior", "gamma(1000,s1)")

    prepare(10_000)
    for work, commands in (("Forward pass", "print alpha(10000,s1)"), ("Forward table", "forward")):
        run = hmmlab("model.hmm", script(commands), as_json=False)
        row(work, "10,000", within(run.seconds, 0.05), "", "", "50 ms")

    symbols = prepare(1_000_000)
    run = hmmlab("model.hmm", script("print likelihood"))
    rounded = peers.hmmlearn("likelihood", inputs.casino(), symbols).result
    require(math.isclose(ln(run.value()), rounded, rel_tol=1e-10), "a million symbols")
    row("Likelihood, as a reduced fraction", "1,000,000", within(run.seconds, 3), "", "", "3 s")
