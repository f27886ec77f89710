"""`decode`, in each of its forms."""
import csv
import io
import json
import random
import re
import resource
import signal
import subprocess
import time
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


class Long(harness.Case):
    """A decoding is written as it is made."""

    def long_names(self, count):
        """Commands for data whose every symbol is a segment of over 1,000 bytes."""
        self.file("long.fa", ">s\n" + "ab" * (count // 2))
        return PLAIN.replace("X", "X" * 1000).replace("Y", "Y" * 1000) + "read long.fa\n"

    def start(self, commands, **options):
        return subprocess.Popen([harness.PROGRAM, "-e", f"run {self.file('script', commands)}"],
                                cwd=self.folder, env=self.env, stderr=subprocess.DEVNULL, **options)

    def test_a_table_of_segments_is_whole_in_each_format(self):
        symbols = random.Random(3).choices("ab", k=12000)
        expected, end = [], 0
        for symbol, run in groupby(symbols):
            start, end = end + 1, end + len(list(run))
            expected.append(["s", str(start), str(end), str(end - start + 1), "XY"[symbol == "b"]])
        self.file("d.fa", ">s\n" + "".join(symbols))
        names = ("a.txt", "a.md", "a.csv", "a.tsv", "a.json", "a.tex")
        self.script(PLAIN + "read d.fa\n" + "".join(f"decode segments > {n}\n" for n in names))
        self.assertEqual(json.loads(self.read("a.json"))["tables"][0]["rows"], expected)
        for name in set(names) - {"a.json"}:
            lines = [line for line in self.read(name).splitlines() if "kill" not in line]
            rows = [re.findall(r"\w+", line) for line in lines]
            self.assertEqual([row for row in rows if row[:1] == ["s"]], expected, name)
            if name != "a.tex":
                self.assertEqual(sum(row[:2] == ["sequence", "from"] for row in rows), 1, name)
        for name in "a.txt", "a.md":
            places = re.findall(r"(?m)^(?:\| )?s .*(?=[XY])", self.read(name))
            self.assertEqual(len({len(before) for before in places}), 1, name)

    def test_it_may_be_longer_than_any_other_result(self):
        count = 402000
        for command, length in (
            ("print best_path", count * 1001),
            ("set format json; print best_path", count * 1004 + len('{"value": []}\n') - 2),
            ("set format json; decode", count * 1004 + len('{"paths": [[]]}\n') - 2),
        ):
            with self.start(self.long_names(count) + command, stdout=subprocess.PIPE) as running:
                found = sum(map(len, iter(lambda: running.stdout.read(1 << 20), b"")))
            self.assertEqual((running.returncode, found), (0, length), command)

    def test_a_full_disk_half_way_leaves_the_old_file(self):
        def cap():
            resource.setrlimit(resource.RLIMIT_FSIZE, (3000000, 3000000))

        for command, name in (("decode", "a.bed"), ("decode tags", "a.txt"), ("decode", "a.csv"),
                              ("decode", "a.json"), ("decode", "a.md"), ("decode", "a.tex"),
                              ("print best_path", "a.txt")):
            self.file(name, "precious")
            done = self.run_program(stdin=self.long_names(5000) + f"{command} > {name}\n",
                                    preexec_fn=cap)
            self.assertIn(f"cannot write {name}", done.stderr)
            self.assertEqual((done.returncode, self.read(name)), (1, "precious"))
            self.assertEqual(list(self.folder.glob(f"{name}.*")), [])

    def test_an_interruption_half_way_leaves_the_old_file(self):
        self.file("a.bed", "precious")
        with self.start(self.long_names(2000000) + "decode > a.bed",
                        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as running:
            while running.poll() is None and not list(self.folder.glob("a.bed.*")):
                time.sleep(0.002)
            running.send_signal(signal.SIGINT)
        self.assertEqual(running.returncode, -signal.SIGINT)
        self.assertEqual((self.read("a.bed"), list(self.folder.glob("a.bed.*"))), ("precious", []))

    def test_a_path_too_long_for_one_cell_is_refused(self):
        commands = self.long_names(200000) + "print best_path > a.csv"
        self.assertIn("too long to print", self.error(commands))

    def test_what_is_held_whole_is_refused_before_decoding(self):
        """Decoding would find that the sequence is impossible."""
        commands = self.long_names(200000) + f"emission {'Y' * 1000}: 1 0\n"
        self.assertIn("too many to show", self.error(commands + "decode tags > a.md"))


if __name__ == "__main__":
    harness.main()
