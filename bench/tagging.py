"""`train tagger` on the English Web Treebank, beside NLTK's TnT."""

import json
import os
import subprocess
from fractions import Fraction
from pathlib import Path

from measure import HMMLAB, duration, hmmlab, process, ratio, row, table, within

EVERY = 20  # TnT tags one test sentence in so many
PEER = Path(__file__).resolve().with_name("tnt_peer.py")
TREEBANK = os.environ.get("HMMLAB_BENCH_TREEBANK")
FOLDER = Path(TREEBANK).resolve() if TREEBANK else None


def tagged_lines(path: Path, column: int) -> list[str]:
    blocks = path.read_text(encoding="utf-8").strip().split("\n\n")
    words = [[line.split("\t") for line in block.splitlines()] for block in blocks]
    return [" ".join(f"{fields[1]}/{fields[column - 1]}" for fields in sentence
                     if fields[0].isdigit()) for sentence in words]


def peak_megabytes(commands: str) -> int:
    command = ["time", "-f", "%M", str(HMMLAB), "--json", "-e", commands]
    report = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return round(int(report.stderr.split()[-1]) * 1024 / 1e6)


def tagging() -> None:
    """A tagger for UD English EWT. HMMLAB_BENCH_TREEBANK names the folder of its files."""
    if not FOLDER:
        print("\nFor `tagging`, set HMMLAB_BENCH_TREEBANK to a folder with en_ewt-ud-train.conllu "
              "and en_ewt-ud-test.conllu, from Universal Dependencies.")
        return
    training, test = (FOLDER / f"en_ewt-ud-{part}.conllu" for part in ("train", "test"))
    table("Counting the training part of the English Web Treebank, and tagging its test part",
          "Tags", "hmmlab, as a whole process", "Memory (goal 500 MB)", "Right", "TnT",
          "Right, of its part", "Ratio (goal 100x)")
    for tags, column, goal in (17, 4, 1), (49, 5, 3):
        commands = (f'read "{training}" labels {column}; train tagger; '
                    f'read "{test}" labels {column}; decode')
        ours = hmmlab(None, commands)
        accuracy = float(Fraction(ours.results()[-1]["accuracy"]))
        lines = tagged_lines(test, column)
        Path("training.txt").write_text("\n".join(tagged_lines(training, column)), encoding="utf-8")
        Path("part.txt").write_text("\n".join(lines[::EVERY]), encoding="utf-8")
        peer = process("/usr/bin/python3", "-B", PEER, "training.txt", "part.txt", most=1)
        theirs = json.loads(peer.output.read_text())
        scale = len(" ".join(lines).split()) / len(" ".join(lines[::EVERY]).split())
        seconds = theirs["counting"] + scale * theirs["tagging"]
        row(tags, within(ours.seconds, goal), f"{peak_megabytes(commands)} MB", f"{accuracy:.1%}",
            f"about {duration(seconds)}", f"{theirs['accuracy']:.1%}",
            ratio(seconds / ours.seconds, 100))
    print(f"\nTnT is NLTK's, with its usual beam, and gives an unknown word the commonest tag. It "
          f"tagged every {EVERY}th sentence, and its time is scaled up by the number of words.")
