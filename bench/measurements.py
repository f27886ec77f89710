"""Poisson and normal emissions against hmmlearn."""

import math
import statistics
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from hmmlearn.hmm import GaussianHMM, PoissonHMM

from floating import HEADINGS, JOBS, peak_bytes, result_of
from inputs import Array
from measure import call, duration, hmmlab, ratio, require, row, table

SHAPES = ((2, 1), (3, 1), (4, 3), (8, 1), (8, 13), (16, 2), (32, 5), (64, 1), (64, 13))
REPEATS = 8


@dataclass
class Model:
    """`sds` is None for Poisson emissions."""

    start: Array
    moves: Array
    means: Array
    sds: Array

    def write(self) -> None:
        def numbers(values: Array) -> str:
            return " ".join(map(repr, values.tolist()))

        states = range(len(self.start))
        lines = ["states " + " ".join(f"s{i}" for i in states), f"start {numbers(self.start)}"]
        lines += [f"transition s{i}: {numbers(self.moves[i])}" for i in states]
        for i in states:
            channels = ([f"poisson {mean}" for mean in self.means[i]] if self.sds is None else
                        [f"normal {mean} {sd}" for mean, sd in zip(self.means[i], self.sds[i])])
            lines.append(f"emission s{i}: {', '.join(channels)}")
        Path("model.hmm").write_text("\n".join(lines) + "\n")

    def peer(self) -> Array:
        options = {"implementation": "scaling", "n_iter": 1, "init_params": ""}
        if self.sds is None:
            peer = PoissonHMM(len(self.start), **options)
            peer.lambdas_ = self.means
        else:
            peer = GaussianHMM(len(self.start), "diag", covars_prior=0, **options)
            peer.n_features = self.means.shape[1]
            peer.means_, peer.covars_ = self.means, self.sds**2
        peer.startprob_, peer.transmat_ = self.start, self.moves
        return peer


def prepare(family: str, states: int, channels: int, length: int) -> tuple[Model, Array]:
    """Writes a model and its data, whose measurements have four decimal places."""
    generator = np.random.default_rng([states, channels])
    shape = states, channels
    model = Model(generator.dirichlet(np.ones(states)),
                  0.5 * generator.dirichlet(np.ones(states), states) + 0.5 * np.eye(states),
                  generator.uniform(2, 30, shape) if family == "poisson"
                  else generator.uniform(-3, 3, shape),
                  None if family == "poisson" else generator.uniform(0.5, 2, shape))
    model.write()
    path = np.resize(generator.integers(states, size=length // 4 + 1).repeat(4), length)
    values = (generator.poisson(model.means[path]) if model.sds is None
              else generator.normal(model.means[path], model.sds[path]).round(4))
    np.savetxt("values.csv", values, "%d" if model.sds is None else "%.4f", ",",
               header=",".join(f"x{c}" for c in range(channels)), comments="")
    return model, values


def race(job: str, model: Model, values: Array, reading: float) -> tuple[str, float]:
    jobs = {
        "likelihood": lambda: model.peer().score(values),
        "viterbi": lambda: model.peer().predict(values),
        "posterior": lambda: model.peer().predict_proba(values).argmax(axis=1),
        "train": lambda: model.peer().fit(values).transmat_[0, 0],
    }
    seconds, theirs = call(jobs[job])
    ours = result_of(hmmlab("model.hmm", f"read values.csv; {JOBS[job]}", most=1))
    require((ours == theirs).mean() > 0.9999 if job in ("viterbi", "posterior")
            else math.isclose(ours, theirs, rel_tol=1e-8), f"{job}, {len(model.start)} states")
    # The peer's numbers are in memory already. Reading them takes far longer than a job, whose
    # time would be lost in its noise. So the job is repeated, each time on an edited model.
    again = f"; freeze start; unfreeze; {JOBS[job]}"
    run = hmmlab("model.hmm", "read values.csv" + REPEATS * again)
    own = (run.seconds - reading) / REPEATS
    gain = seconds / own
    return f"{own * 1e9 / len(values):,.0f} / {seconds * 1e9 / len(values):,.0f}: " + ratio(
        gain, 3), gain


def measurements() -> None:
    """Poisson and normal emissions: 2 to 64 states, 1 to 13 channels."""
    table("Counts and measurements: nanoseconds per position for hmmlab / hmmlearn",
          "Family", "States", "Channels", "Positions", "Reading", *HEADINGS)
    gains = []
    for family in ("normal", "poisson"):
        for states, channels in SHAPES:
            length = int(float(f"{1e8 / (states**2 + 4 * states * channels + 60):.1g}"))
            model, values = prepare(family, states, channels, length)
            reading = hmmlab("model.hmm", "read values.csv").seconds
            races = [race(job, model, values, reading) for job in JOBS]
            gains.append([gain for _, gain in races])
            row(family, states, channels, f"{length:,}", f"{reading * 1e9 / length:,.0f}",
                *(text for text, _ in races))
    row("Geometric mean", "", "", "", "",
        *(ratio(statistics.geometric_mean(job), 6) for job in zip(*gains)))


def series() -> None:
    """Time and memory on ten million measurements."""
    prepare("normal", 2, 1, 10_000_000)
    megabytes = Path("values.csv").stat().st_size / 1e6
    table("Ten million measurements, 2 states", "Work", "Whole process", "Peak MB", "Goal")
    seconds, peak = call(lambda: peak_bytes("read values.csv"))
    row("Reading", f"{duration(seconds)}, {megabytes / seconds:,.0f} MB/s", f"{peak / 1e6:.0f}",
        "100 MB/s")
    for job, heading in zip(JOBS, HEADINGS):
        seconds, peak = call(lambda: peak_bytes(f"read values.csv; {JOBS[job]}"))
        row(heading, duration(seconds), f"{peak / 1e6:.0f}", "200 MB")
    for picture in ("plot", "plot densities"):
        seconds, peak = call(lambda: peak_bytes(f"read values.csv; {picture}"))
        row(f"`{picture}`", duration(seconds), f"{peak / 1e6:.0f}", "200 MB")
    Path("values.csv").unlink()
