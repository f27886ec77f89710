"""Worked examples from lectures and books. Each line of NAME.expect is a command, or
`EXPRESSION => VALUE`; the comment beside a value is the figure that was published."""
from fractions import Fraction

from harness import ROOT, Case, main

CASES = ROOT / "tests" / "published"


class Published(Case):
    def check(self, name, model):
        script, wanted = [], []
        for line in (CASES / f"{name}.expect").read_text(encoding="utf-8").splitlines():
            command, arrow, value = (part.strip() for part in line.split("#")[0].partition("=>"))
            script.append(f"print {command}" if arrow else command)
            if arrow:
                wanted.append((command, value))
        answers = self.values("\n".join(script), model)
        self.assertEqual(len(answers), len(wanted))
        for answer, (expression, value) in zip(answers, wanted):
            if isinstance(answer, list):
                self.assertEqual(answer, value.split(), expression)
            elif "e" in value:
                self.assertAlmostEqual(answer / Fraction(value), 1, 9, expression)
            else:
                self.assertEqual(answer, Fraction(value), expression)


def add_case(name, model, label):
    setattr(Published, f"test_{label}_{name}", lambda self: self.check(name, model))


for path in CASES.glob("*.hmm"):
    add_case(path.stem, str(path), "file")
    if (ROOT / "lessons" / "models" / path.name).exists():
        add_case(path.stem, path.stem, "built_in")

main()
