"""Input just past each limit, by each way in."""

import gzip
import random
import resource
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from measure import HMMLAB, best_of, row, table, within

MEMORY_CAP = 2 << 30
OVER_THE_FILE_LIMIT = 401_000_000


@dataclass
class Excess:
    what: str
    command: str  # run on the coin model; FILE is what `content` gives
    refusal: str  # a part of the message
    content: Callable[[], str | bytes] | None = None
    pipe: tuple[str, str] | None = None  # a first line, and one that repeats for ever


def names(prefix: str, count: int, between: str = " ") -> str:
    return between.join(f"{prefix}{k}" for k in range(count))


def lines(each: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in each)


def model(states: int, symbols: int, entry: str, times: int = 0) -> str:
    entries = f" {entry}" * (times or symbols)
    return lines([f"states {names('s', states)}", f"symbols {names('w', symbols)}",
                  *(f"emission s{k}:{entries}" for k in range(states))])


def matrix(rows: int, columns: int, entry: str) -> str:
    return lines([",".join([entry] * columns)] * rows)


def as_json(states: int, entry: str) -> str:
    one = "[" + ",".join([entry] * states) + "]"
    square = "[" + ",".join([one] * states) + "]"
    return f'{{"startprob_": {one}, "transmat_": {square}, "emissionprob_": {square}}}'


def bases(count: int) -> bytes:
    """Random ones, which are as slow to inflate as real ones."""
    return random.Random(1).randbytes(count).translate(b"ACGT" * 64)


def reads(count: int, length: int = 140) -> list[bytes]:
    whole = bases(count * length)
    return [whole[at:at + length] for at in range(0, len(whole), length)]


def genome(megabytes: int, members: int = 1) -> bytes:
    return gzip.compress(b">x\n" + bases(10**6) * (megabytes // members), 1) * members


def bgzipped() -> bytes:
    plain = gzip.compress(bases(65_000), 1)
    extra = b"\6\0BC\2\0" + (len(plain) + 7).to_bytes(2, "little")
    return (plain[:3] + b"\4" + plain[4:10] + extra + plain[10:]) * (OVER_THE_FILE_LIMIT // 65_000)


COIN = "states 1\nsymbols H T\n"

EXCESSES = (
    Excess("States", "load FILE", "4096 states", lambda: f"states {names('s', 4097)}"),
    Excess("Symbols, declared", "load FILE", "1000000 symbols",
           lambda: f"symbols {names('w', 1_000_001)}"),
    Excess("Symbols, from data", "clear; read FILE", "1000000 symbols",
           lambda: names("w", 1_000_001)),
    Excess("Parameters, in a model file", "load FILE", "25000000",
           lambda: model(501, 50_000, "0.00002")),
    Excess("Parameters, in a script", "run FILE", "25000000",
           lambda: model(501, 50_000, "uniform", 1)),
    Excess("Parameters, in a table", "clear; load FILE emission", "25000000",
           lambda: matrix(501, 50_000, "0.00002")),
    Excess("Long numbers, in a model file", "load FILE", "exact numbers",
           lambda: model(1000, 1000, "1e-9999")),
    Excess("Long numbers, in a script", "run FILE", "exact numbers",
           lambda: model(1, 200_000, "1e-9999")),
    Excess("Long numbers, in a table", "clear; load FILE transition", "exact numbers",
           lambda: matrix(1000, 1000, "1e-9999")),
    Excess("Long numbers, in JSON", "load FILE", "exact numbers", lambda: as_json(1000, "1e-9999")),
    Excess("Long numbers, barely long", "load FILE", "exact numbers",
           lambda: model(500, 20_000, "1e-25")),
    Excess("Long numbers, as fractions", "load FILE", "exact numbers",
           lambda: model(1000, 1000, "1e-9999/3")),
    Excess("Values in JSON", "load FILE", "5000000", lambda: as_json(1600, "0")),
    Excess("Observations, in FASTA", "load gc-content; read FILE", "300000000",
           lambda: ">x\n" + ("ACGT" * 15 + "\n") * 5_000_001),
    Excess("Observations, in gzipped FASTA", "load gc-content; read FILE", "300000000",
           lambda: genome(301)),
    Excess("Observations, in short lines", "read FILE join", "300000000",
           lambda: "HTTH\n" * 75_000_001),
    Excess("Observations, in a model file", "load FILE", "300000000",
           lambda: COIN + "observe H\n" + ("append " + "HT" * 50 + "\n") * 3_000_001),
    Excess("Observations, on one line", "load FILE", "300000000",
           lambda: COIN + "observe " + "HT" * 150_000_001),
    Excess("Observations, sampled", "sample 1000 1000000", "300000000"),
    Excess("Sequences, as lines", "read FILE", "2000000", lambda: "HT\n" * 2_000_001),
    Excess("Sequences, in a model file", "load FILE", "2000000",
           lambda: COIN + "add H T\n" * 2_000_001),
    Excess("Sequences, in FASTA", "load gc-content; read FILE", "2000000",
           lambda: ">x\nACGT\n" * 2_000_001),
    Excess("Sequences, as gzipped reads", "load gc-content; read FILE", "2000000",
           lambda: gzip.compress(b"".join(b">x\n%b\n" % read for read in reads(2001)) * 1000, 1)),
    Excess("Words never seen", "unknown other; read FILE words", "5000000",
           lambda: "dog " * 5_000_001),
    Excess("Bytes in a file", "read FILE", "400 MB", lambda: b" " * OVER_THE_FILE_LIMIT),
    Excess("Bytes, gzipped", "read FILE", "400 MB",
           lambda: gzip.compress(b"H\n" * (OVER_THE_FILE_LIMIT // 2), 1)),
    Excess("Bytes, as a gzipped genome", "load gc-content; read FILE", "400 MB",
           lambda: genome(401)),
    Excess("Bytes, as bgzip packs them", "load gc-content; read FILE", "400 MB", bgzipped),
    Excess("Bytes, as gzipped files joined by `cat`", "load gc-content; read FILE words",
           "400 MB", lambda: genome(402, 6)),
    Excess("An endless pipe of symbols", "read -", "400 MB", pipe=("", "H")),
    Excess("An endless pipe of words", "load fever; read -", "400 MB", pipe=("", "cold")),
    Excess("An endless pipe of sentences", "load fever; read - join", "400 MB",
           pipe=("", "cold dizzy normal")),
    Excess("An endless pipe of blank lines", "read -", "400 MB", pipe=("H T", " ")),
    Excess("An endless pipe of comments", "read -", "400 MB", pipe=("H T", "#")),
    Excess("An endless pipe of FASTA", "load gc-content; read -", "400 MB", pipe=(">x", "A")),
    Excess("An endless pipe of tagged text", "clear; read - tagged join", "400 MB",
           pipe=("", "a/B c/D")),
    Excess("An endless pipe of a table", "read - csv", "400 MB", pipe=("toss", "H")),
    Excess("An endless pipe of a model", "load -", "400 MB", pipe=("states A", "#")),
    Excess("An endless pipe as a script", "run /dev/stdin", "400 MB", pipe=("", "#")),
    Excess("Digits in a number", "run FILE", "100000 digits", lambda: "print " + "1" * 100_001),
    Excess("A power", "print 9^9^9", "the limit is"),
    Excess("Exact work in an expression", "run FILE", "too much work",
           lambda: "print " + "+".join(f"(1/{k})^75000" for k in range(3, 99, 2))),
    Excess("Nesting", "run FILE", "100 deep", lambda: "print " + "(" * 100_000),
    Excess("Scripts that run scripts", "run FILE", "8 deep", lambda: "run FILE"),
    Excess("Cells in a table", "sample 3000000; forward", "12000000"),
    Excess("Bytes in a result", "run FILE; forward", "400 MB",
           lambda: f"states A; symbols {'w' * 999}; randomize; sample 500000"),
    Excess("A path in a cell", "read FILE; print best_path > out.csv", "too long",
           lambda: "HT" * 150_000_000),
    Excess("Bytes to save", "run FILE; save out.hmm", "400 MB",
           lambda: f"states A; symbols {'w' * 999}; randomize; sample 500000"),
    Excess("Memory", "run FILE; sample 300000000", "more memory",
           lambda: f"states {names('s', 300)}; symbols {names('w', 300)}; randomize"),
)


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def refuse(excess: Excess) -> tuple[float, None]:
    command = shlex.join([str(HMMLAB), "coin", "-e", excess.command])
    if excess.pipe:
        first, repeated = map(shlex.quote, excess.pipe)
        command = f"{{ echo {first}; yes {repeated}; }} | {command}"
    begun = time.perf_counter()
    done = subprocess.run(command, shell=True, stdin=subprocess.DEVNULL, capture_output=True,
                          text=True, preexec_fn=cap_memory)
    seconds = time.perf_counter() - begun
    if done.returncode != 1 or excess.refusal not in done.stderr:
        sys.exit(f"{excess.what}: status {done.returncode}, and not refused: {done.stderr[:300]}")
    return seconds, None


def refusals() -> None:
    """The time to refuse input that is past a limit, with memory capped at 2 GB."""
    table("Refusals", "Past the limit", "Time (goal 1 s)")
    for excess in EXCESSES:
        content = excess.content() if excess.content else b""
        Path("FILE").write_bytes(content.encode() if isinstance(content, str) else content)
        row(excess.what, within(best_of(lambda: refuse(excess), 2)[0], 1))
