"""Results as CSV, TSV, Markdown and LaTeX, read back."""
import csv
import io
import math
import re
from fractions import Fraction

import harness
from by_listing import AWKWARD, AWKWARD_STATES, AWKWARD_SYMBOLS, THREE, TWO


def records(text, delimiter=","):
    return list(csv.reader(io.StringIO(text), delimiter=delimiter, strict=True))


def markdown_rows(text):
    rows = [re.findall(r"((?:\\.|[^\\|])*)\|", line[1:])
            for line in text.splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in row] for row in rows if not row[0].startswith(" --")]


def unescaped(cell):
    return re.sub(r"\\(.)", r"\1", cell.removeprefix("**").removesuffix("**"))


class Csv(harness.Case):
    def test_holds_the_exact_values(self):
        for name, delimiter in (("a.csv", ","), ("a.tsv", "\t")):
            self.script(THREE.text + f"forward > {name}")
            head, *rows = records(self.read(name), delimiter)
            self.assertEqual(head, ["t", "symbol", "α(X)", "α(Y)", "α(Z)", "sum"])
            self.assertEqual([[Fraction(x) for x in row[2:5]] for row in rows],
                             [THREE.column(t) for t in range(1, 6)])

    def test_warns_that_fractions_may_become_dates(self):
        self.assertIn("date", self.script("forward > a.csv", "coin").stderr)
        for variant in ("decimal", "fraction"):
            self.assertEqual(self.script(f"forward {variant} > a.csv", "coin").stderr, "")

    def test_rounded_numbers_are_bare_and_their_records_marked(self):
        head, *rows = records(self.output(THREE.text + "forward decimal", "--format", "csv"))
        self.assertEqual(head[-1], "rounded")
        for t, row in enumerate(rows, 1):
            self.assertEqual(row[-1], "≈")
            for text, expected in zip(row[2:5], THREE.column(t)):
                self.assertAlmostEqual(float(text) / expected, 1, places=13)
        self.assertNotIn("rounded", self.output(TWO.text + "forward decimal", "--format", "csv"))

    def test_the_logarithm_of_zero_is_a_number(self):
        rows = records(self.output("set format csv; forward ln", "coin"))
        self.assertEqual(float(rows[2][1]), -math.inf)
        self.assertAlmostEqual(float(rows[2][2]), math.log(1 / 12), places=13)

    def test_tables_of_the_same_rows_are_joined(self):
        text = self.output(TWO.text + "set format csv; posterior")
        for t, row in enumerate(csv.DictReader(io.StringIO(text)), 1):
            self.assertEqual([Fraction(row["γ(X)"]), Fraction(row["γ(Y)"])], TWO.gamma(t))
            self.assertEqual(Fraction(row["αβ(X)"]), TWO.gamma(t)[0] * sum(TWO.column(4)))
        across = records(self.output(TWO.text + "set format csv; posterior across"))
        self.assertEqual([list(column) for column in zip(*across)], records(text))

    def test_other_tables_follow_in_records_of_one_length(self):
        rows = records(self.output("set format csv; show", "coin"))
        self.assertEqual({len(row) for row in rows}, {4})
        self.assertEqual(rows[rows.index([""] * 4) + 1], ["state", "H", "T", ""])

    def test_names_stay_text(self):
        rows = records(self.output("set format csv; viterbi", AWKWARD))[1:]
        self.assertEqual([row[1] for row in rows], AWKWARD_SYMBOLS)
        self.assertEqual({row[-1] for row in rows}, {"a_b&%", "<s>", "'=1+1"})
        chain = 'states + -1 "@x" "-a" " b"\nstart 1 0 0 0 0\n' + "".join(
            f"transition {s}: 1 0 0 0 0\n" for s in ("+", "-1", '"@x"', '"-a"', '" b"'))
        self.assertEqual(records(self.output(chain + "set format csv; show"))[0][1:],
                         ["+", "-1", "'@x", "'-a", " b"])

    def test_results_without_a_table(self):
        self.assertEqual(self.output("set format csv; print 1/3", "coin"), "1/3\n")
        value, mark = records(self.output("set format csv; print ln(2)", "coin"))[0]
        self.assertEqual((round(float(value), 12), mark), (round(math.log(2), 12), "≈"))
        steps = records(self.output("set format csv; explain alpha(2,3)", "coin"))
        self.assertIn(["53/432"], steps)


class Markdown(harness.Case):
    def test_holds_the_values_and_marks_the_best_path(self):
        self.script(TWO.text + "viterbi values > a.md")
        for t, row in enumerate(markdown_rows(self.read("a.md"))[1:], 1):
            cells = [row[2], row[4]]
            self.assertEqual([Fraction(unescaped(c)) for c in cells], TWO.column(t, max))
            self.assertEqual([s for s, c in zip("XY", cells) if c.startswith("**")],
                             [TWO.best_path()[t - 1]])

    def test_names_stay_text(self):
        text = self.output("set format markdown; forward values", AWKWARD)
        head, *rows = markdown_rows(text)
        self.assertEqual([unescaped(c) for c in head[2:5]], [f"α({s})" for s in AWKWARD_STATES])
        self.assertEqual([unescaped(row[1]) for row in rows], AWKWARD_SYMBOLS)
        self.assertNotRegex(re.sub(r"\\.", "", text), r"[<>$`*_&]")

    def test_a_name_starts_no_list(self):
        for name, shown in (("1.", "1\\."), ("-", "\\-")):
            model = f'states "{name}"; start 1; transition "{name}": 1; observe "{name}" "{name}"'
            self.assertEqual(self.output(model + "; set format markdown; print best_path"),
                             f"{shown} {name}\n")

    def test_aligned_text_is_kept_as_it_stands(self):
        text = self.output("set format markdown; explain alpha(2,3); draw model; help", "coin")
        self.assertHolds(text, "\n          = 0 + 1/48 + 11/108\n", "\n    ┌", "`help ")


class Latex(harness.Case):
    def latex(self, commands, *arguments):
        self.script(commands + " > a.tex", *arguments)
        return self.read("a.tex")

    def test_has_real_fractions_and_greek(self):
        text = self.latex(TWO.text + "forward values")
        rows = re.findall(r"^\d & . & (.*) & .* \\\\$", text, re.M)
        self.assertEqual([[Fraction(int(a), int(b)) for a, b in
                           re.findall(r"\\frac\{(\d+)\}\{(\d+)\}", row)] for row in rows],
                         [TWO.column(t) for t in range(1, 5)])
        self.assertHolds(text, r"$\alpha_{t}$", r"\toprule", r"\documentclass")
        self.assertIn(r"\hat\alpha", self.latex("forward scaled", "coin"))

    def test_rounding_and_powers_of_ten(self):
        self.assertIn(r"3.004{\times}10^{-8}", self.latex("viterbi", "janet"))
        self.assertIn(r"$\approx$ $0.",
                      self.latex("set arithmetic float; explain alpha(2,3)", "coin"))
        self.assertIn(r"{-}\infty", self.latex("forward ln", "coin"))

    def test_names_stay_text(self):
        text = self.latex("forward values", AWKWARD)
        self.assertHolds(text, r"a\_b\&\%", r"\$x\textasciicircum{}2", r"\'{E}\c{c}\"{u}",
                         r"\textbackslash{}end\{document\}", "{[}{*}{]}")
        self.assertTrue(re.sub(r"hmmlabchar\\endcsname\{.\}", "", text).isascii())

    def test_long_tables_run_over_pages_and_wide_ones_are_split(self):
        self.assertIn(r"\endhead", self.latex("forward", "casino"))
        text = self.latex("forward across ln", "casino")
        heads = re.findall(r"\\toprule\nt & (.*) \\\\", text)
        self.assertGreater(len(heads), 10)
        self.assertEqual(" & ".join(heads).split(" & "), [str(t) for t in range(1, 301)])

    def test_a_long_fraction_keeps_every_digit_and_can_break(self):
        text = self.latex("set numbers fraction; print 1/3^500", "coin")
        self.assertIn(f"1/{3 ** 500}", text.replace("\\allowbreak%\n{}", ""))
        self.assertLess(max(map(len, text.splitlines())), 100)


class Failures(harness.Case):
    def test_latex_refuses_a_cell_that_would_run_off_the_page(self):
        self.assertIn("longer than a page", self.error("sample 3000; paths 2 > a.tex", "casino"))

    def test_a_format_that_does_not_fit_leaves_the_file(self):
        for name, hint in (("a.svg", "`draw`"), ("a.bed", "`decode`"), ("a.dot", "`draw model`"),
                           ("a.docx", ".csv")):
            self.file(name, "before")
            self.assertIn(hint, self.error(f"forward > {name}", "coin"))
            self.assertEqual(self.read(name), "before")


def uniform_model(states, symbols):
    rows = "".join(f"transition {s}: uniform\nemission {s}: uniform\n" for s in states)
    return f"states {' '.join(states)}\nsymbols {' '.join(symbols)}\nstart uniform\n{rows}"


class Size(harness.Case):
    """Results that would not fit in memory are refused."""

    def test_long_names(self):
        model = self.file("long.hmm", uniform_model(["A" * 1000, "B" * 1000], ["a", "b" * 1000]))
        for command, why in (
            ("forward", "400 MB"),
            ("forward across", "400 MB"),
            ("posterior > a.md", "400 MB"),
            ("viterbi across > a.csv", "400 MB"),
            ("xi > a.tex", "40 MB for LaTeX"),
            ("viterbi to 2 > a.json", "too long to print"),
            ("compare > a.json", "too long to print"),
            ("paths 3 > a.csv", "too long to print"),
            ("print best_path > a.md", "too long to print"),
            ("decode > a.md", "too many to show"),
        ):
            self.assertIn(why, self.error(f"sample 1500000; {command}", model), command)
        self.assertEqual(list(self.folder.glob("a.*")), [])

    def test_long_fractions(self):
        for command in "forward", "predict 30000":
            self.assertIn("40 MB", self.error(
                f"set arithmetic exact; set numbers fraction; sample 9000; {command} > a.tex",
                "casino"), command)

    def test_a_part_of_such_a_table_is_written(self):
        self.script("set arithmetic exact; sample 9000; forward to 100 > a.csv", "casino")
        self.assertEqual(len(records(self.read("a.csv"))), 101)

    def test_what_grows_only_as_it_is_written(self):
        model = self.file("wide.hmm", uniform_model(["X"], ["日" * 333]))
        self.assertIn("40 MB", self.error("sample 20000; forward > a.tex", model))


if __name__ == "__main__":
    harness.main()
