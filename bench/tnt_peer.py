"""Times NLTK's TnT. Arguments: word/TAG text to count, and text to tag. Prints JSON."""

import json
import sys
import time
from collections import Counter
from pathlib import Path

from nltk.tag import DefaultTagger, str2tuple, tnt


def sentences(path: str) -> list[list[tuple[str, str]]]:
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    return [[str2tuple(token) for token in line.split()] for line in lines]


def main() -> None:
    training, test = map(sentences, sys.argv[1:3])
    commonest = Counter(tag for sentence in training for _, tag in sentence).most_common(1)[0][0]
    tagger = tnt.TnT(unk=DefaultTagger(commonest), Trained=True)
    begun = time.perf_counter()
    tagger.train(training)
    counted = time.perf_counter()
    tagged = [tagger.tag([word for word, _ in sentence]) for sentence in test]
    ended = time.perf_counter()
    right = sum(ours == given for pair in zip(tagged, test) for ours, given in zip(*pair))
    print(json.dumps({"counting": counted - begun, "tagging": ended - counted,
                      "accuracy": right / sum(map(len, test))}))


if __name__ == "__main__":
    main()
