"""Aligning and scoring with a profile, beside HMMER."""

import csv
from pathlib import Path

from measure import duration, hmmlab, process, ratio, require, row, table

PKINASE = "/usr/share/doc/hmmer/examples/tutorial/Pkinase.hmm"
SEQUENCES = 2000


def matched(path: str) -> list[set[tuple[int, int]]]:
    """For each row of aligned FASTA, the residues that are in match columns, with their columns."""
    rows = ["".join(record.splitlines()[1:]) for record in Path(path).read_text().split(">")[1:]]
    is_match = [any(cells[c].isupper() for cells in rows) for c in range(len(rows[0]))]
    found = []
    for cells in rows:
        pairs, residue, column = set(), 0, 0
        for cell, counts in zip(cells, is_match):
            residue += cell.isalpha()
            column += counts
            if cell.isupper():
                pairs.add((residue, column))
        found.append(pairs)
    return found


def profiles() -> None:
    """2,000 sequences drawn from HMMER's profile of protein kinases."""
    process("hmmemit", "--seed", "1", "-N", str(SEQUENCES), "-o", "drawn.fa", PKINASE, most=1)
    table(f"{SEQUENCES:,} sequences under Pkinase (260 columns), as whole processes",
          "Job", "hmmlab", "HMMER", "Ratio (goal 2x)")
    ours = hmmlab(PKINASE, "read drawn.fa; align > ours.fa", as_json=False).seconds
    theirs = process("hmmalign", "--outformat", "afa", "-o", "theirs.fa", PKINASE, "drawn.fa")
    pairs = list(zip(matched("ours.fa"), matched("theirs.fa"), strict=True))
    agreement = sum(len(a & b) for a, b in pairs) / sum(len(b) for _, b in pairs)
    require(agreement > 0.9, "the alignments of Pkinase")
    row("`align`, and `hmmalign`", duration(ours), duration(theirs.seconds),
        ratio(theirs.seconds / ours, 2))

    ours = hmmlab(PKINASE, "read drawn.fa; score this background > ours.csv", as_json=False).seconds
    theirs = process("hmmsearch", "--max", "--noali", "-o", "theirs.txt", PKINASE, "drawn.fa")
    lines = Path("ours.csv").read_text(encoding="utf-8").splitlines()
    winners = [record["winner"] for record in csv.DictReader(lines)]
    require(winners.count("this") > 0.99 * SEQUENCES, "the scores under Pkinase")
    row("`score`, and `hmmsearch --max`", duration(ours), duration(theirs.seconds),
        ratio(theirs.seconds / ours, 2))
    print("\nHMMER does more: both of its programs align locally and also work out posteriors. "
          f"The two alignments put {agreement:.1%} of the matched residues in the same column.")
