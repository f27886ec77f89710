"""`practice` and `worksheet`."""
import re
import shutil
import subprocess
import unittest
from fractions import Fraction

from harness import Case, main

TOPICS = ("chains", "paths", "forward", "backward", "posterior", "viterbi", "training")
DIFFICULTIES = ("easy", "medium", "hard")


def forward_by_hand(text):
    """The cells of α, from nothing but the printed statement of an easy or medium problem."""
    lines = [line.replace("|", " ").split() for line in text.splitlines()]
    head = next(n for n, line in enumerate(lines) if line[:2] == ["state", "start"])
    symbols = lines[head][7::2]
    rows = [[Fraction(entry) for entry in line[1:]] for line in lines[head + 2:head + 4]]
    columns = []
    for symbol in re.search("Observed: (.*)", text)[1].split():
        before = [sum(a * row[1 + j] for a, row in zip(columns[-1], rows)) if columns
                  else rows[j][0] for j in range(2)]
        columns.append([x * row[3 + symbols.index(symbol)] for x, row in zip(before, rows)])
    return columns


class Practice(Case):
    def test_a_problem_can_be_solved_from_its_statement(self):
        for seed in range(6):
            start = f"practice forward {DIFFICULTIES[seed % 2]} seed {seed}"
            columns = forward_by_hand(self.output(start))
            answers = [cell for column in columns for cell in column] + [sum(columns[-1])]
            done = self.script("\n".join([start, "2", *map(str, answers), "", "leave"]))
            self.assertEqual(done.stdout.count("Right."), len(answers))
            self.assertHolds(done.stdout, "Not right.", "Problem 2")
            self.assertIn(f"{len(answers) - 1} of {len(answers)} right", done.stderr)

    def test_every_kind_of_problem_runs_and_has_kind_numbers(self):
        for topic in TOPICS:
            for difficulty in DIFFICULTIES:
                text = self.output(f"practice {topic} {difficulty}\n" + "skip\n" * 80)
                self.assertIn("Problem 5", text)
                for denominator in re.findall(r"The answer is \d+/(\d+)", text):
                    self.assertLess(int(denominator), 10000, text)

    def test_seeds(self):
        firsts = [self.output(f"set seed {seed}; practice medium").split("\n", 2)[2]
                  for seed in range(12)]
        self.assertEqual(len(set(firsts)), len(firsts))
        self.assertTrue(self.output("practice medium seed 5").endswith(firsts[5]))
        self.assertIn("Problem 2 · viterbi", self.output("practice 2"))

    def test_the_users_model_is_kept(self):
        self.assertEqual(self.values("observe H\npractice\nobserve ?\nleave\nprint likelihood",
                                     "coin"), [Fraction(11, 18)])

    def test_an_unknown_topic(self):
        self.assertIn("viterbi", self.error("practice juggling"))


class Worksheets(Case):
    def test_the_key_answers_the_sheet(self):
        self.script("worksheet forward 1 seed 9 hw.md")
        sheet, key = self.read("hw.md"), self.read("hw-key.md")
        columns = forward_by_hand(sheet)
        self.assertRegex(sheet, r"\| 3 +\| \w+ +\| +\| +\|")
        for cell in [*columns[-1], sum(columns[-1])]:
            self.assertIn(f"= {cell}", key)
            self.assertNotIn(str(cell), sheet)
        self.script("set seed 9; worksheet forward 1 > a.md; worksheet key forward 1 > b.md")
        self.assertEqual((self.read("a.md"), self.read("b.md")), (sheet, key))
        self.assertEqual(forward_by_hand(self.output("practice forward medium seed 9")), columns)

    def test_practice_and_the_sheet_have_one_default(self):
        sheet = self.output("worksheet forward 1 seed 4 > hw.md") + self.read("hw.md")
        self.assertIn("Topic: forward. Difficulty: medium. Seed: 4.", sheet)
        self.assertEqual(forward_by_hand(self.output("practice forward seed 4")),
                         forward_by_hand(sheet))

    def test_a_key_replaces_only_a_key(self):
        for kind in ("md", "tex", "txt"):
            self.script(f"worksheet 1 a.{kind}; worksheet 1 seed 2 a.{kind}")
            self.assertIn("Seed: 2", self.read(f"a-key.{kind}"))
            self.file(f"b-key.{kind}", "my own key")
            self.assertIn(f"b-key.{kind}", self.error(f"worksheet b.{kind}"))
            self.assertEqual(self.read(f"b-key.{kind}"), "my own key")
            self.assertFalse((self.folder / f"b.{kind}").exists())

    def test_each_seed_is_a_variant(self):
        sheets = {self.output(f"worksheet seed {seed}").split("Problem 1")[1] for seed in range(20)}
        self.assertEqual(len(sheets), 20)

    def test_other_formats(self):
        self.assertIn("Problem 4", self.results("worksheet")[0]["markdown"])
        self.assertIn("Markdown", self.error("worksheet hw.csv"))
        self.assertIn("from 1 to 100", self.error("worksheet 101"))

    @unittest.skipUnless(shutil.which("pdflatex"), "needs pdflatex")
    def test_latex_compiles(self):
        self.script("worksheet 7 hard hw.tex")
        for name in ("hw", "hw-key"):
            done = subprocess.run(["pdflatex", "-halt-on-error", name], cwd=self.folder,
                                  stdin=subprocess.DEVNULL, capture_output=True, check=False)
            self.assertEqual(done.returncode, 0, done.stdout)


if __name__ == "__main__":
    main()
