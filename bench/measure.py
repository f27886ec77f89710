"""Running programs against the clock, and printing tables in Markdown."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

BUILD = Path(__file__).resolve().parent.parent / "build"
HMMLAB = BUILD / "hmmlab"
Result = TypeVar("Result")


def best_of(attempt: Callable[[], tuple[float, Result]], most: int = 5) -> tuple[float, Result]:
    """The quickest attempt. They stop after half a second, but one under 2 s has a second try."""
    attempts = [attempt()]
    while len(attempts) < most:
        if sum(seconds for seconds, _ in attempts) > (2 if len(attempts) == 1 else 0.5):
            break
        attempts.append(attempt())
    return min(attempts, key=lambda pair: pair[0])


def call(function: Callable[[], Result]) -> tuple[float, Result]:
    def attempt() -> tuple[float, Result]:
        begun = time.perf_counter()
        result = function()
        return time.perf_counter() - begun, result

    return best_of(attempt)


@dataclass
class Run:
    seconds: float
    output: Path

    def results(self) -> list[Any]:
        return [json.loads(line) for line in self.output.read_text().splitlines()]

    def value(self) -> Any:
        return [result["value"] for result in self.results() if "value" in result][-1]


def process(*command: str | Path, most: int = 5) -> Run:
    """The wall time of a whole process, whose output goes to a file in the working folder."""
    def attempt() -> tuple[float, Path]:
        path = Path("output")
        path.unlink(missing_ok=True)
        with path.open("wb") as output:
            begun = time.perf_counter()
            done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=output,
                                  stderr=subprocess.PIPE)
            seconds = time.perf_counter() - begun
        if done.returncode:
            sys.exit(f"{' '.join(map(str, command))[:200]} failed: {done.stderr.decode()}")
        return seconds, path

    return Run(*best_of(attempt, most))


def hmmlab(model: str | None, commands: str, as_json: bool = True, most: int = 5) -> Run:
    options = (["--json"] if as_json else []) + ([model] if model else [])
    return process(HMMLAB, *options, "-e", commands, most=most)


def require(condition: object, what: str) -> None:
    if not condition:
        sys.exit(f"The results disagree: {what}")


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{float(f'{seconds * 1000:.3g}'):g} ms"


def ratio(value: float, goal: float = 0) -> str:
    text = f"{value:.1f}x" if value < 100 else f"{value:,.0f}x"
    return text if value >= goal else f"**{text}**"


def within(seconds: float, goal: float) -> str:
    return duration(seconds) if seconds <= goal else f"**{duration(seconds)}**"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(title: str, *headings: str) -> None:
    print(f"\n### {title}\n")
    row(*headings)
    print("|---" * len(headings) + "|")


def processors() -> int:
    return len(os.sched_getaffinity(0))
