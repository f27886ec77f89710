"""The peers. Each is timed on its own call alone, with the model and the symbols in memory."""

import logging
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from hmmlearn.hmm import CategoricalHMM

from inputs import Array, Model
from measure import BUILD, best_of, call

logging.getLogger("hmmlearn").setLevel(logging.ERROR)


@dataclass
class Answer:
    """`result` is ln P, a path, or a(0,0) after a round of training."""

    seconds: float
    result: Array


def hmmlearn_model(model: Model) -> Array:
    peer = CategoricalHMM(model.states, n_features=len(model.symbols), implementation="scaling",
                          n_iter=1, init_params="")
    peer.startprob_, peer.transmat_, peer.emissionprob_ = model.probabilities()
    return peer


def hmmlearn(job: str, model: Model, symbols: Array) -> Answer:
    column = symbols.astype(np.int64).reshape(-1, 1)
    peer = hmmlearn_model(model)
    jobs = {
        "likelihood": lambda: peer.score(column),
        "viterbi": lambda: peer.predict(column),
        "posterior": lambda: peer.predict_proba(column).argmax(axis=1),
        "train": lambda: hmmlearn_model(model).fit(column).transmat_[0, 0],
    }
    return Answer(*call(jobs[job]))


def ghmm(job: str, model: Model, symbols: Array) -> Answer:
    sizes = [model.states, len(model.symbols)]
    np.concatenate([sizes, *(rows.ravel() for rows in model.probabilities())]).tofile("ghmm.model")
    symbols.astype(np.int32).tofile("ghmm.symbols")

    def attempt(name: str) -> tuple[float, float]:
        seconds, value = subprocess.check_output(
            [BUILD / "bench/ghmm_peer", name, "ghmm.model", "ghmm.symbols", "ghmm.path"]).split()
        return float(seconds), float(value)

    seconds, value = best_of(lambda: attempt(job))
    if job == "likelihood":  # it has a second way, which keeps only two columns
        seconds = min(seconds, best_of(lambda: attempt("lean"))[0])
    is_path = job in ("viterbi", "posterior")
    return Answer(seconds, np.fromfile("ghmm.path", np.int32) if is_path else value)


def gmp_command(job: str, model: Model, symbols: Array) -> list[str | Path]:
    words = [f"{model.states} {len(model.symbols)} {len(symbols)}"]
    for weights in (model.start, *model.moves, *model.emissions):
        words += [f"{weight}/{weights.sum()}" for weight in weights]
    Path("gmp.input").write_text(" ".join(map(str, words + symbols.tolist())))
    return [BUILD / "bench/gmp_peer", job, "gmp.input"]
