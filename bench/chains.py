"""Plain chains beside numpy's dense solve, and the particle filter."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from measure import call, duration, hmmlab, require, row, table, within

Matrix = NDArray[np.float64]


def write_chain(states: int, arcs: int, absorbing: int = 0) -> Matrix:
    """Writes chain.hmm: a ring with more arcs at random, whose first few states are absorbing."""
    random = np.random.default_rng(1)
    matrix = np.zeros((states, states))
    lines = ["states " + " ".join(f"s{i}" for i in range(states)), "start uniform"]
    for i in range(states):
        offsets = np.append(1, 2 + random.choice(states - 1, arcs - 1, replace=False))
        targets = np.sort((i + offsets) % states) if i >= absorbing else np.array([i])
        weights = 1 + random.multinomial(10**6 - len(targets), [1 / len(targets)] * len(targets))
        matrix[i, targets] = weights / 10**6
        lines.append(f"transition s{i}: " + " ".join(f"s{j}={matrix[i, j]:.6f}" for j in targets))
    Path("chain.hmm").write_text("\n".join(lines), encoding="utf-8")
    return matrix


def compare(size: str, quantity: str, system: Matrix, sides: Matrix, index: int) -> None:
    theirs, solution = call(lambda: np.linalg.solve(system, sides))
    run = hmmlab("chain.hmm", f"print {quantity}")
    require(abs(float(run.value()) / solution[index] - 1) < 1e-8, quantity)
    ours = run.seconds - hmmlab("chain.hmm", "print 1").seconds
    row(size, f"`{quantity}`", within(ours, 4 * theirs), duration(theirs))


def chains() -> None:
    """The chain solver, long predictions and many particles."""
    table("Chains, less the time to load them", "Chain", "Quantity", "hmmlab (goal 4x)", "numpy")
    for states, arcs in ((2000, 5), (2000, 200), (4000, 5)):
        size = f"{states:,} states, {arcs} arcs each"
        system = np.eye(states) - write_chain(states, arcs)
        balance = np.vstack([system.T[:-1], np.ones(states)])
        compare(size, "stationary(s7)", balance, np.eye(states)[-1], 7)
        compare(size, "passage(s7,s0)", system[1:, 1:], np.ones(states - 1), 6)
        system = np.eye(states) - write_chain(states, arcs, absorbing=2)
        compare(size, "steps(s7)", system[2:, 2:], np.ones(states - 2), 5)

    table("Predictions and particles, as whole processes", "Model", "Command", "Time")
    write_chain(500, 500)
    for command in ("stationary", "predict 1000 > out.csv", "passage > out.csv"):
        row("500 dense states", f"`{command}`", duration(hmmlab("chain.hmm", command).seconds))
    for command in ("filter", "particles 100000", "sample 1000; particles 1000"):
        row("robot", f"`{command}`", duration(hmmlab("robot", command, as_json=False).seconds))
