"""Floating arithmetic against hmmlearn and GHMM."""

import math
import os
import statistics
import subprocess
from functools import partial
from pathlib import Path

import numpy as np

import inputs
import peers
from inputs import Array, Model
from measure import HMMLAB, Run, call, duration, hmmlab, ratio, require, row, table

JOBS = {
    "likelihood": "print ln(likelihood)",
    "viterbi": "print best_path",
    "posterior": "print posterior_path",
    "train": "train 1; print a(s0,s0)",
}
HEADINGS = ("Likelihood", "Viterbi path", "Posterior path", "Baum-Welch round")


def script(job: str) -> str:
    return f"set arithmetic float; read symbols.txt; {JOBS[job]}"


def result_of(run: Run) -> Array:
    value = run.value()
    return np.array([int(name[1:]) for name in value]) if isinstance(value, list) else float(value)


def ln_joint(model: Model, symbols: Array, path: Array) -> float:
    start, moves, emissions = model.probabilities()
    return float(np.log(start[path[0]]) + np.log(moves[path[:-1], path[1:]]).sum()
                 + np.log(emissions[path, symbols]).sum())


def agree(job: str, model: Model, symbols: Array, ours: Array, theirs: Array) -> bool:
    """The peers break ties by rounding, so a path may differ where it is as good."""
    if job == "viterbi":
        return math.isclose(ln_joint(model, symbols, ours), ln_joint(model, symbols, theirs),
                            rel_tol=1e-12)
    if job == "posterior":
        return bool((ours == theirs).mean() > 0.99999)
    return math.isclose(ours, theirs, rel_tol=1e-8)


def race(job: str, model: Model, symbols: Array) -> tuple[str, float]:
    run = hmmlab("model.hmm", script(job))
    ours = result_of(run)
    answers = [peer(job, model, symbols) for peer in (peers.hmmlearn, peers.ghmm)]
    for answer in answers:
        require(agree(job, model, symbols, ours, answer.result), f"{job}, {model.states} states")
    times = [run.seconds] + [answer.seconds for answer in answers]
    times = [seconds * 1e9 / len(symbols) for seconds in times]
    gain = min(times[1:]) / times[0]
    shown = " / ".join(f"{time:,.0f}" if time >= 10 else f"{time:.1f}" for time in times)
    return f"{shown}: {ratio(gain, 3)}", gain


def prepare(model: Model, length: int) -> Array:
    symbols = inputs.sample(model, length)
    model.write(Path("model.hmm"))
    inputs.write_symbols(Path("symbols.txt"), model, symbols)
    return symbols


def dense() -> None:
    """Dense models of 2 to 256 states."""
    table("Dense models: nanoseconds per symbol for hmmlab / hmmlearn / GHMM",
          "States", "Symbols", *HEADINGS)
    gains = []
    for states in (2, 3, 5, 8, 9, 17, 32, 45, 101, 256):
        model = inputs.dense(states)
        length = max(10_000, int(float(f"{3e8 / (states**2 + 100):.1g}")))
        symbols = prepare(model, length)
        races = [race(job, model, symbols) for job in JOBS]
        gains.append([gain for _, gain in races])
        row(states, f"{length:,}", *(text for text, _ in races))
    row("Geometric mean", "", *(ratio(statistics.geometric_mean(job), 8) for job in zip(*gains)))


def sparse() -> None:
    """Left-to-right models, where states fall far behind."""
    table("Left to right, 20,000 symbols: nanoseconds per arc and symbol",
          "States", "Arcs", *HEADINGS, "Viterbi against GHMM")
    for states in (250, 1000, 4000):
        model = inputs.left_to_right(states)
        symbols = prepare(model, 20_000)
        arcs = np.count_nonzero(model.moves)
        seconds = {job: hmmlab("model.hmm", script(job)).seconds for job in JOBS}
        # Only GHMM's Viterbi, which adds logarithms, cannot lose a state here.
        peer = peers.ghmm("viterbi", model, symbols)
        ours = result_of(hmmlab("model.hmm", script("viterbi"), most=1))
        require(agree("viterbi", model, symbols, ours, peer.result), f"{states} states in a line")
        row(f"{states:,}", f"{arcs:,}",
            *(f"{time * 1e9 / arcs / len(symbols):.1f}" for time in seconds.values()),
            ratio(peer.seconds / seconds["viterbi"]))


def tagger() -> None:
    """Counting and tagging 10,000 sentences."""
    tags, words = 45, 50_000
    sentences = inputs.tagged_sentences(10_000, tags, words)
    Path("tagged.txt").write_text("".join(
        " ".join(f"w{word}/s{tag}" for word, tag in sentence) + "\n" for sentence in sentences))
    pairs = np.array([pair for sentence in sentences for pair in sentence])
    lengths = [len(sentence) for sentence in sentences]
    starts = np.cumsum([0] + lengths[:-1])
    within = np.delete(np.arange(len(pairs)), starts)
    table("A tagger: 10,000 sentences, 45 tags, 50,000 words", "Pseudocount",
          "hmmlab reads, counts and tags", "hmmlearn tags", "Ratio")
    for pseudocount in (0, 1):
        shapes = [tags], [tags, tags], [tags, words]
        model = Model(*(np.full(shape, pseudocount) for shape in shapes))
        np.add.at(model.start, pairs[starts, 1], 1)
        np.add.at(model.moves, (pairs[within - 1, 1], pairs[within, 1]), 1)
        np.add.at(model.emissions, (pairs[:, 1], pairs[:, 0]), 1)
        peer = peers.hmmlearn_model(model)
        seconds, theirs = call(partial(peer.predict, pairs[:, :1], lengths))
        run = hmmlab(None, f"read tagged.txt; set pseudocount {pseudocount}; train counts; decode")
        ours = np.array([int(name[1:]) for path in run.results()[-1]["paths"] for name in path])
        require((ours == theirs).mean() > 0.999, "tags")
        row(pseudocount, duration(run.seconds), duration(seconds), ratio(seconds / run.seconds, 4))


def peak_bytes(commands: str) -> int:
    """By GNU time, since a peak starts from the size of the process that forked it."""
    command = ["time", "-f", "%M", str(HMMLAB), "--json", "model.hmm", "-e", commands]
    report = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return 1024 * int(report.stderr.split()[-1])


def chromosome() -> None:
    """Time and memory on 250 million symbols."""
    length = 250_000_000
    prepare(inputs.casino(), length)
    table("250 million symbols, 2 states", "Work", "Whole process", "Peak bytes per symbol", "Goal")
    seconds, peak = call(lambda: peak_bytes("read symbols.txt"))
    row("Reading", f"{duration(seconds)}, {length / seconds / 1e6:,.0f} MB/s",
        f"{peak / length:.2f}", "300 MB/s")
    for job, heading in zip(JOBS, HEADINGS):
        seconds, peak = call(lambda: peak_bytes(script(job)))
        row(heading, duration(seconds), f"{peak / length:.2f}", 1.5 if job == "likelihood" else 4)
    os.remove("symbols.txt")
