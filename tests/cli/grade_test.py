"""`grade`: tables as students type them and spreadsheets save them."""
from harness import Case, main
from pupil import STATES, problems

ALGORITHMS = {"alpha": "forward", "beta": "backward", "delta": "viterbi"}

# The lecture's forward table, with α₁(3) taken as a maximum and then carried on.
SLIPPED = [["1/3", "1/3", "1/3"], ["0", "1/12", "2/9"], ["0", "1/48", "1/48 + 2/27"],
           ["0", "1/192", "1/192 + 41/648"]]


def text_of(rows, separator=",", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


def labelled(rows, times, names):
    return [["t", *names]] + [[t, *row] for t, row in zip(times, rows)]


def across(rows):
    return list(zip(*rows))


def worked(p, name, errors):
    """Each cell comes from the student's own neighbours, and those in `errors` are then spoilt."""
    table, neighbours = {}, None
    for t in reversed(p.times) if name == "beta" else p.times:
        combine = max if name == "delta" else sum
        neighbours = table[t] = {
            i: errors.get((t, i), 1) * (combine(p.terms(name, t, i, neighbours).values())
                                        if neighbours else p.cell(name, t, i)) for i in STATES}
    return [list(table[t].values()) for t in p.times]


class Grading(Case):
    def grade(self, content, setup="load coin", more=""):
        return self.results(f"{setup}\ngrade {self.file('work', content)} {more}")[-1]

    def assertTally(self, result, errors=0, follows=0, blank=0, first=None):
        self.assertEqual(
            (result["errors"], result["follows"], result["blank"], result.get("first_error")),
            (errors, follows, blank, first), result)
        self.assertEqual(result["correct"], not (errors or follows or blank))

    def test_one_table_in_many_forms(self):
        full = labelled(SLIPPED, range(4), ["α(1)", "α(2)", "α(3)"])
        bare = labelled(SLIPPED, range(4), "123")
        forms = [text_of(rows, separator) for separator in (",", ";", "\t", " ", "    ", " | ")
                 for rows in (SLIPPED, full, bare, bare[1:], across(SLIPPED), across(full),
                              across(bare))]
        forms += [
            "\ufeff" + text_of(full, end="\r\n"),
            "Homework 2, by me\n\n" + text_of(full, end=",,\n\n") + "P = 0.07\n",
            text_of([[f'"{cell}"' for cell in row] for row in full]),
            text_of([[row[0], row[3], row[1], row[2]] for row in full]),
            text_of([full[0], *reversed(full[1:])]),
            text_of([["", *row, ""] for row in [full[0], ["---"] * 4, *full[1:]]], "|"),
            text_of(labelled(SLIPPED, range(1, 5), ["alpha_1", "alpha_2", "alpha_3"])),
            text_of(labelled(SLIPPED, ["t=0", "t=1", "t=2", "t=3"], "123"), " ")[2:],
            text_of([[f"={cell}" for cell in row] for row in SLIPPED]),
            "0,333;0,333;0,333\n0;0,0833;0,222\n0;0,0208;0,0949\n0;5,21E-03;0,0685\n"]
        for form in forms:
            with self.subTest(form):
                result = self.grade(form)
                self.assertTally(result, errors=1, follows=2, first="alpha(1,3)")
                self.assertIn("maximum", result["why"])

    def test_new_errors_are_told_from_those_that_follow(self):
        for p in problems(1):
            for name, algorithm in ALGORITHMS.items():
                order = p.times[::-1] if name == "beta" else p.times
                rows = worked(p, name, {(order[1], "Y"): 3,
                                        (order[-1], "X"): 0})
                truth = worked(p, name, {})
                differing = sum(a != b for x, y in zip(rows, truth) for a, b in zip(x, y))
                for layout in (labelled(rows, p.times, STATES), across(rows)):
                    result = self.grade(text_of(layout), p)
                    self.assertEqual(result["algorithm"], algorithm)
                    self.assertTally(result, 2, differing - 2, first=f"{name}({order[1]},Y)")
                self.assertTally(self.grade(text_of(truth, " "), p))

    def test_what_the_tables_write_is_right(self):
        for model in ("coin", "boxes", "eisner", "umbrella", "lift", "splice-site"):
            commands = [f"{algorithm} {variant} > x.{kind}; grade x.{kind}"
                        for algorithm in ("forward", "backward", "viterbi", "posterior")
                        for variant in ("", "across", "decimal", "ln")
                        for kind in ("csv", "txt", "md")]
            results = self.results("\n".join(commands), model)
            self.assertEqual(len(results), len(commands))
            for command, result in zip(commands, results):
                self.assertTrue(result["correct"], (model, command))
                self.assertEqual(result["algorithm"], command.split()[0])

    def test_pointers_backtrace_and_sums(self):
        viterbi = ("t,δ(H),ψ(H),δ(C),ψ(C),backtrace\n1,.32,-,.02,-,{}\n2,.0384,H,.064,H,{}\n"
                   "3,.0128,{},.0032,C,H\n")
        for fills, tally in [("HCC", {}), ("HHH", dict(errors=1, follows=1, first="psi(3,H)")),
                             ("CCC", dict(errors=1, first="the backtrace at t = 1")),
                             ("HC?", dict(blank=1))]:
            self.assertTally(self.grade(viterbi.format(*fills), "load ice-cream"), **tally)
        sums = "t,H,C,sum\n1,.32,.02,.34\n2,.0404,.069,.2\n3,.023496,.005066,.028562\n"
        self.assertTally(self.grade(sums, "load ice-cream"), errors=1, first="the sum at t = 2")

    def test_a_title_or_the_user_names_the_table(self):
        maxima = ".32 .02\n.0384 .064\n.0128 .0032\n"
        self.assertEqual(self.grade(maxima, "load ice-cream")["algorithm"], "viterbi")
        self.assertIn("does not say", self.output("grade work", "ice-cream"))
        for result in (self.grade("Forward\n" + maxima, "load ice-cream"),
                       self.grade(maxima, "load ice-cream", "forward")):
            self.assertTally(result, errors=4, first="alpha(2,H)")

    def test_rounding_carried_along_is_no_error(self):
        result = self.grade("α(H) α(C)\n.32 .02\n.040 .069\n.02340 .00505\n", "load ice-cream")
        self.assertTally(result)
        self.assertEqual(result["rounding"], 2)

    def test_blanks_and_cells_that_are_no_numbers(self):
        head = "t,α(1),α(2),α(3)\n0,1/3,1/3,1/3\n"
        self.assertTally(self.grade(head + "1,0,,11/36\n"), blank=7)
        self.assertTally(self.grade("t,α（1）,α(3)\n0,１/３,1/3\n1,0,11/36\n"), blank=8)
        for cell, why in [("01/12/2027", "date"), ("12-Jan", "date"), ("1/l2", "cannot be read"),
                          ('"0+alpha(1,2)"', "cannot be read"), ("\x1b[2J", "cannot be read")]:
            result = self.grade(head + f"1,0,{cell},11/36\n")
            self.assertTally(result, errors=1, blank=6, first="alpha(1,2)")
            self.assertIn(why, result["why"])
        self.assertNotIn("\x1b", self.output("grade work", "coin"))

    def test_refusals(self):
        self.assertIn("holds no table", self.error(f"grade {self.file('x', 'no idea')}", "coin"))
        self.assertIn("cannot read", self.error("grade missing.csv", "coin"))
        self.assertIn("takes up to", self.error(f"grade {self.file('x', '1,' * 3000000)}", "coin"))


if __name__ == "__main__":
    main()
