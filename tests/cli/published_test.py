"""Worked examples from lectures and books, each run beside the files of its own folder.

Each line of NAME.expect is a command, or `EXPRESSION => VALUE`, or `EXPRESSION => VALUE ± ERROR`.
The comment beside a value is the figure that was published. NAME.hmm, if there is one, is loaded.
"""
import re
import shutil
from fractions import Fraction

from harness import ROOT, Case, main

CASES = ROOT / "tests" / "published"


class Published(Case):
    def check(self, path, model, is_built_in):
        shutil.copytree(path.parent, self.folder, dirs_exist_ok=True)
        self.folder.chmod(0o700)
        text = path.read_text(encoding="utf-8")
        if is_built_in:  # it holds only the first of the book's sequences
            text = text.partition("\nuse 2\n")[0]
        script, wanted = [], []
        for line in text.splitlines():
            line = re.split(r"(?:^|\s)# ", line)[0]
            command, arrow, value = (part.strip() for part in line.partition("=>"))
            script.append(f"print {command}" if arrow else command)
            if arrow:
                wanted.append((command, value))
        answers = self.values("\n".join(script), *model)
        self.assertEqual(len(answers), len(wanted))
        for answer, (expression, value) in zip(answers, wanted):
            self.compare(answer, value, expression)

    def compare(self, answer, value, expression):
        if isinstance(answer, list):
            self.assertEqual(answer, value.split(), expression)
        elif re.fullmatch(r"[0-9/]+", value):
            self.assertEqual(answer, Fraction(value), expression)
        else:
            middle, _, error = value.partition("±")
            allowed = Fraction(error) if error else abs(Fraction(middle)) / 10**9
            self.assertLessEqual(abs(answer - Fraction(middle)), allowed, expression)


def add_case(path, model, is_built_in=False):
    name = "_".join(path.relative_to(CASES).with_suffix("").parts)
    label = "built_in" if is_built_in else "file"
    setattr(Published, f"test_{label}_{name}", lambda self: self.check(path, model, is_built_in))


for case in CASES.rglob("*.expect"):
    file = case.with_suffix(".hmm")
    add_case(case, [file.name] if file.exists() else [])
    if case.parent == CASES and (ROOT / "lessons" / "models" / file.name).exists():
        add_case(case, [case.stem], is_built_in=True)

main()
