"""`decode`, in each of its forms."""
import csv
import io
from fractions import Fraction
from itertools import groupby

import harness
from by_listing import AWKWARD, AWKWARD_SYMBOLS, THREE, Listing

# Each symbol gives its state away.
PLAIN = """states X Y; symbols a b; start 1/2 1/2
transition X: 1/2 1/2; transition Y: 1/2 1/2; emission X: 1 0; emission Y: 0 1
"""


def tags(text):
    return [[tuple(token.rsplit("/", 1)) for token in line.split()] for line in text.splitlines()]


class Decode(harness.Case):
    def test_gives_the_best_path_or_the_likeliest_states(self):
        differing = Listing("2/5 3/10 3/10", "1 0 0; 0 0 1; 0 0 1", "1 0; 1 0; 1 0", "aa")
        for model in (THREE, differing):
            for word, path in (("", model.best_path()), ("posterior", model.likeliest_states())):
                self.assertEqual(tags(self.output(model.text + f"decode {word}")),
                                 [list(zip(model.symbols, path))])
                result, = self.results(model.text + f"decode {word}")
                self.assertEqual(result["paths"], [path])
                self.assertNotIn("value", result)
        self.assertIn("impossible: a(X,Z) is 0",
                      self.script(differing.text + "decode posterior").stderr)

    def test_a_tag_is_the_state_that_emits(self):
        for emits in ("state", "arrival", "departure"):
            done = self.script(f"emits {emits}\n" + PLAIN + "observe abba; decode; decode > a.bed")
            self.assertEqual(done.stdout, "a/X b/Y b/Y a/X\n")
            self.assertEqual(self.read("a.bed"),
                             "sequence1\t0\t1\tX\nsequence1\t1\t3\tY\nsequence1\t3\t4\tX\n")

    def test_accuracy_counts_the_labelled_sequences(self):
        data = PLAIN + "observe abb; label X Y X; add ba; add bb; label Y Y\n"
        result, = self.results(data + "decode")
        self.assertEqual(Fraction(result["accuracy"]), Fraction(4, 5))
        self.assertEqual((result["sequences_right"], result["sequences_scored"]), (1, 2))
        self.assertIn("Accuracy: 80% (4 of 5)", self.script(data + "decode > a.csv").stderr)
        rows = list(csv.reader(io.StringIO(self.read("a.csv"))))
        self.assertEqual(rows[0], ["sequence", "position", "symbol", "state", "label"])
        self.assertEqual(rows[3:5], [["1", "3", "b", "Y", "X"], ["2", "1", "b", "Y", ""]])
        for name, mark in (("a.md", "b/Y≠X"), ("a.tex", "b/Y${\\ne}$X")):
            self.script(data + f"decode > {name}")
            self.assertIn(mark, self.read(name))

    def test_a_tagger_keeps_the_words_and_reads_its_output_back(self):
        self.file("known.txt", "the/D dog/N runs/V\nthe/D fox/N sees/V the/D dog/N\n")
        self.file("new.txt", "the/D 1/2/N runs/V\nthe/D dog/N flies/D\n")
        tagger = "read known.txt; unknown <unk>; set pseudocount 0.01; train counts\n"
        result = self.results(tagger + "read new.txt; decode > out.txt; decode")[-1]
        self.assertEqual(self.read("out.txt"), "the/D 1/2/N runs/V\nthe/D dog/N flies/V\n")
        self.assertEqual((result["unknown_right"], result["unknown_scored"]), (1, 2))
        self.assertEqual(self.results(tagger + "read out.txt; decode")[-1]["accuracy"], "1")

    def test_bed_has_the_runs_of_each_record(self):
        records = {"one": "".join("ab"[k % 2] * k for k in range(1, 80)), "two": "b" * 33}
        self.file("a.fa", "".join(f">{name} more\n{text}\n" for name, text in records.items()))
        self.script(PLAIN + "read a.fa; decode > a.bed; decode segments > a.tsv")
        expected = []
        for name, text in records.items():
            end = 0
            for symbol, run in groupby(text):
                start, end = end, end + len(list(run))
                expected.append([name, str(start), str(end), "XY"["ab".index(symbol)]])
        self.assertEqual([line.split("\t") for line in self.read("a.bed").splitlines()], expected)
        table = [line.split("\t") for line in self.read("a.tsv").splitlines()[1:]]
        self.assertEqual([(int(row[1]) - 1, row[2]) for row in table],
                         [(int(row[1]), row[2]) for row in expected])

    def test_names_stay_text(self):
        self.assertEqual([word for word, _ in tags(self.output("decode", AWKWARD))[0]],
                         AWKWARD_SYMBOLS)
        rows = list(csv.DictReader(io.StringIO(self.output("decode", AWKWARD, "--format", "csv"))))
        self.assertEqual([row["symbol"] for row in rows], AWKWARD_SYMBOLS)
        self.assertIn("'=1+1", [row["state"] for row in rows])

    def test_tagged_text_refuses_what_would_not_read_back(self):
        for state, symbol in (('"A/B"', "x"), ("A", '"New York"')):
            model = (f"states {state}; symbols {symbol}; start 1; transition {state}: 1\n"
                     f"emission {state}: 1; observe {symbol}\n")
            self.assertIn("FILE.csv", self.error(model + "decode > a.txt"))

    def test_an_impossible_sequence_is_named(self):
        model = PLAIN.replace("transition Y: 1/2 1/2", "transition Y: 0 1")
        self.assertHolds(self.error(model + "observe ab; add aba; add ba; decode"),
                         "sequence 2", "position 3", "2 of the 3")

    def test_too_many_tags_are_refused(self):
        self.file("long.fa", ">long\n" + "a" * 12000001)
        self.assertIn("FILE.txt", self.error(PLAIN + "read long.fa; decode tags > a.md"))

    def test_wrong_words_and_formats(self):
        self.assertIn("posterior", self.error("decode sideways", "coin"))
        self.assertIn("`plot`", self.error("decode > a.svg", "coin"))

    def test_a_terminal_is_not_flooded(self):
        terminal = self.terminal("casino", size=(80, 50))
        terminal.wait_for_prompt()
        terminal.type("sample 20000")
        terminal.type("decode")
        self.assertHolds(terminal.wait_for("Accuracy"), "segments", "rows are left out")
        terminal.type("decode tags")
        self.assertIn("19900 symbols are left out", terminal.wait_for("symbols are left out"))


if __name__ == "__main__":
    harness.main()
