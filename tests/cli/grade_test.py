"""`grade`: tables as students type them and spreadsheets save them."""
from fractions import Fraction

from harness import Case, main
from pupil import STATES, problems

ALGORITHMS = {"alpha": "forward", "beta": "backward", "delta": "viterbi"}

# The lecture's forward table, with α₁(3) taken as a maximum and then carried on.
SLIPPED = [["1/3", "1/3", "1/3"], ["0", "1/12", "2/9"], ["0", "1/48", "1/48 + 2/27"],
           ["0", "1/192", "1/192 + 41/648"]]

# Jurafsky and Martin's ice creams, 3 1 3.
ICE = "load ice-cream"
FORWARD = "t H C\n1 .32 .02\n2 .0404 .069\n3 .023496 .005066\n"
VITERBI = "t H C\n1 .32 .02\n2 .0384 .064\n3 .0128 .0032\n"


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


def shares(row):
    return [cell / sum(row) for cell in row]


def filtered(p, turn, maximum_at=(None, "")):
    """α normalized at each step, with its sum beside it. Some cells of one step take a maximum."""
    rows, neighbours = [], None
    for t in p.times:
        step = [(max if t == maximum_at[0] and i in maximum_at[1] else sum)(
            p.terms("alpha", t, i, neighbours).values()) if neighbours else p.first(i)
            for i in STATES]
        neighbours = dict(zip(STATES, shares(step)))
        rows.append(shares(step) + [turn(sum(step))])
    return rows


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

    def refusal(self, content, more=""):
        return self.error(f"grade {self.file('work', content)} {more}", "ice-cream")

    def test_a_first_row_with_no_pointers(self):
        rows = "1;.32;{}\n2;.0384 (H);.064 (H)\n3;.0128 (C);.0032 (C)\n"
        forms = [head + rows for head in ("", "t;H;C\n", "t;δ(H);δ(C)\n")]
        forms += [forms[1].replace(" ", ""), "t;δ(H);ψ(H);δ(C);ψ(C)\n" + rows.replace(" ", ";"),
                  "t;C;H\n1;{};.32\n2;.064 (H);.0384 (H)\n3;.0032 (C);.0128 (C)\n"]
        for form in [form.replace(";", separator) for form in forms for separator in " ,|"]:
            with self.subTest(form):
                self.assertEqual(self.grade(form.format(".02"), ICE, "viterbi")["right"], 10)
                result = self.grade(form.format(".99"), ICE, "viterbi")
                self.assertEqual((result["first_error"], result["blank"]), ("delta(1,C)", 0))

    def test_final_answers(self):
        for table, line, right, wrong in [
                (VITERBI, "backtrace {}", "H C H", "H H H"), (VITERBI, "P = {}", ".0128", ".029"),
                (VITERBI, "**Best path:** {}", "H → C → H", "H C"),
                (VITERBI, "P(best path, sequence) = {}", ".0128", "lots"),
                (FORWARD, "P(sequence) = {}", ".023496 + .005066 = .028562", "0.5"),
                (FORWARD, "P(O|λ) ≈ {}.", "0.029", "0.0128")]:
            for answer in (right, wrong):
                result = self.grade(table + line.format(answer), ICE)
                self.assertEqual((result["right"], result["correct"], result["wrong_answers"]),
                                 (6, answer == right, answer != right), (line, answer))
        self.assertIn("Line 5, 'P(O|λ) ≈ 0.0128.', is not right. That is what you get",
                      self.output("grade work", "ice-cream"))

    def test_headings_are_the_models_states(self):
        for content, place in [(FORWARD.replace("H C", "cold hot"), "work:1: the heading 'cold'"),
                               ("Mine\n" + FORWARD.replace("C", "K"), "work:2: the heading 'K'"),
                               ("cold .02 .069 .0051\nhot .32 .0404 .0235\n", "heading 'cold'")]:
            self.assertIn(place, self.refusal(content))
        swapped = self.grade(FORWARD.replace("H C", "C H"), ICE, "forward")
        self.assertEqual(swapped["first_error"], "alpha(1,H)")

    def test_working_as_it_is_typed(self):
        for row in ("0.8 x 0.4 = 0.32  0.2 x 0.1 = 0.02", "2**5/100 .02", "0.32. 0.02.",
                    ".320... .020…"):
            self.assertTally(self.grade(FORWARD.replace(".32 .02", row), ICE))

    def test_cells_named_one_by_one(self):
        cells = [(t, state, value) for t, *row in map(str.split, FORWARD.splitlines()[1:])
                 for state, value in zip("HC", row)]
        for form in ("alpha({},{}) = {}\n", "- α{}({}): {}\n", "Alpha_{}({})={}, "):
            text = "".join(form.format(*cell) for cell in reversed(cells)).rstrip(", ")
            self.assertEqual(self.grade("Homework 2\n" + text, ICE)["right"], 6)
            self.assertTally(self.grade(text.replace(".005066", ".5"), ICE), 1, first="alpha(3,C)")
        self.assertTally(self.grade("δ₂(H) = .0384\nψ₂(H) = C\n", ICE), 1, blank=6,
                         first="psi(2,H)")
        for line, cause in [("alpha(1,H) = .3", "twice"), ("alpha(4,H) = 0", "from 1 to 3"),
                            ("alpha(2,hot) = 0", "not a state")]:
            self.assertHolds(self.refusal("alpha(1,H) = .32\n" + line), "work:2:", cause)

    def test_nothing_written_is_passed_over(self):
        for old, new, place in [(".023496 .005066", "o.0235 o.0051", "work:4:"),
                                (".32 .02", "abc def", "work:2:"), (".0404", ".04 04", "work:3:")]:
            self.assertIn(place, self.refusal(FORWARD.replace(old, new)))
        self.assertIn("work:3: this line has too few", self.refusal(FORWARD.replace(".0404", "")))
        self.assertIn("work:3: this line has too few", self.refusal(
            "δ(H) .32 .0384 .0128\nδ(C) .02 .064 .0032\nψ(H) H C\nψ(C) H C\n"))
        self.assertIn("holds no table", self.refusal("the cat 3 sat on\nthe 4 mat and 5\n"))
        for text in ("Homework 2\n" + FORWARD, FORWARD.replace("t H C", "Ann Smith\n")):
            self.assertNotIn("unmarked", self.grade(text, ICE))
        for text, remark in [(FORWARD + "so it was hot\n", "'so it was hot' on line 5"),
                             (FORWARD + "3 .1 .2\n", "'3 .1 .2' on line 5"),
                             (FORWARD.replace(".069", ".069 .11"), "'.11' on line 3"),
                             ("H .32 .0404 .0235 .7\nC .02 .069 .0051\n", "'.7' on line 1")]:
            self.assertEqual(self.grade(text, ICE)["unmarked"], remark)

    def test_the_scaled_tables_that_are_written_are_right(self):
        tables = [f"{algorithm} {scaling}" for algorithm in ("forward", "backward", "viterbi")
                  for scaling in ("scaled", "normalized")]
        commands = [f"{table} {variant} > x.{kind}; grade x.{kind}" for table in tables
                    for variant in ("", "across", "decimal", "ln") for kind in ("csv", "txt", "md")]
        for options in (["coin"], ["boxes", "--ascii"], ["eisner"]):
            results = self.results("\n".join(commands), *options)
            self.assertEqual(len(results), len(commands))
            for command, result in zip(commands, results):
                self.assertTrue(result["correct"], (options, command, result))
                self.assertEqual(result["algorithm"], command.split()[0])
                self.assertNotEqual(result["scaling"], "raw")

    def test_scaled_tables_by_listing_paths(self):
        for p in problems(1):
            sums = [1] + [sum(row) for row in worked(p, "alpha", {})]
            rabiner = [[cell * sums[n] / sums[-1] for cell in row]
                       for n, row in enumerate(worked(p, "beta", {}))]
            tables = [(algorithm, "normalized", [shares(row) for row in worked(p, name, {})])
                      for name, algorithm in ALGORITHMS.items()]
            for algorithm, scaling, rows in tables + [("backward", "scaled", rabiner)]:
                for more in ("", f"{algorithm} {scaling}"):
                    result = self.grade(text_of(labelled(rows, p.times, STATES)), p, more)
                    self.assertEqual((result["algorithm"], result["scaling"], result["right"]),
                                     (algorithm, scaling, 3 * len(rows)))
            result = self.grade(text_of(rabiner), p, "backward normalized")
            self.assertFalse(result["correct"])

    def test_a_slip_in_a_scaled_table_and_what_follows(self):
        for p in problems(1):
            second = p.times[1]
            for turn in (lambda c: c, lambda c: 1 / c):
                head = ["α̂(X)", "α̂(Y)", "α̂(Z)", "c"]
                later = 4 * (len(p.times) - 2)
                result = self.grade(text_of(labelled(filtered(p, turn), p.times, head)), p)
                self.assertEqual(result["right"], later + 8)
                rows = filtered(p, turn, maximum_at=(second, "Y"))
                result = self.grade(text_of(labelled(rows, p.times, head)), p)
                self.assertTally(result, 1, later + 3, first=f"filter({second},Y)")
                rows = filtered(p, turn, maximum_at=(second, STATES))
                result = self.grade(text_of(labelled(rows, p.times, head)), p)
                self.assertTally(result, 3, later + 1, first=f"filter({second},X)")
                self.assertIn("maximum", result["why"])
                rows = filtered(p, turn)
                rows[-1] = [cell * Fraction(9, 10) for cell in rows[-1][:3]] + [
                    turn(turn(rows[-1][3]) * Fraction(10, 9))]
                result = self.grade(text_of(labelled(rows, p.times, head)), p)
                self.assertTally(result, 1, 3, first=f"the factor at t = {p.times[-1]}")

    def test_what_says_that_a_table_is_scaled(self):
        rows = [[f"{float(x):.3}" for x in shares(list(map(Fraction, line.split()[1:])))]
                for line in FORWARD.splitlines()[1:]]
        body = text_of(rows, " ")
        for head in ("α̂(H) α̂(C)", "alpha_hat(H) alpha_hat(C)", "filter(H) filter(C)",
                     "Normalised forward\n\nα(H) α(C)", "Filtering\n\nH C"):
            self.assertEqual(self.grade(f"{head}\n{body}", ICE)["right"], 6, head)
            result = self.grade(f"{head}\n.32 .02\n.0404 .069\n.0235 .00507\n", ICE)
            self.assertIn("unscaled", result["why"], head)
        for head, more in [("α(H) α(C)", ""), ("Forward, not normalized\n", ""), ("", "forward"),
                           ("Scaled\n", "forward raw")]:
            self.assertIn("normalised", self.grade(f"{head}\n{body}", ICE, more)["why"], head)
        listed = "".join(f"α̂({t},H) = {row[0]}\n" for t, row in enumerate(rows, 1))
        self.assertEqual(self.grade(listed, ICE)["right"], 3)

    def test_times_that_do_not_fit_are_remarked_on(self):
        cells = [line.split()[1:] for line in FORWARD.splitlines()[1:]]
        for times, remark in [("012", "'0' is t = 1"), ("234", "'2' is t = 1"),
                              ("124", "'4' is t = 3"), ("122", "'2' is t = 3"),
                              ("321", "'3' is t = 1"), ("123", None), ("313", None)]:
            rows = labelled(cells, times, "HC")
            for form in (rows, rows[1:], across(rows)):
                result = self.grade(text_of(form), ICE)
                self.assertEqual(result["right"], 6, form)
                if remark:
                    self.assertIn(remark, result["times"])
                    self.assertIn("taken in order", self.output("grade work", "ice-cream"))
                else:
                    self.assertNotIn("times", result)

    def test_one_digit_is_too_rough_but_no_error(self):
        result = self.grade(VITERBI.replace(".064", "0.06"), ICE)
        self.assertEqual((result["rough"], result["errors"], result["correct"]), (1, 0, False))

    def test_one_mistake_is_told_once(self):
        text = self.output(f"grade {self.file('work', VITERBI)} forward", "ice-cream")
        self.assertEqual((text.count("maximum"), text.count("error:")), (1, 1))
        self.assertIn("The same goes for α₂(C), α₃(H), α₃(C).", " ".join(text.split()))

    def test_refusals(self):
        self.assertIn("holds no table", self.error(f"grade {self.file('x', 'no idea')}", "coin"))
        self.assertIn("far too long", self.refusal("1 2, x\n" * 100000))
        lines = self.file("lines", "a\n" * 50000)
        self.assertIn("far too long", self.error(f"sample 1000; grade {lines}", "coin"))
        self.assertIn("cannot read", self.error("grade missing.csv", "coin"))
        self.assertIn("2000 kB", self.error(f"grade {self.file('x', '1,' * 3000000)}", "coin"))
        self.assertIn("takes up to", self.error("sample 4000; grade work", "coin"))

    def test_the_cells_share_one_limit_on_work(self):
        rows = [[t] + [f"1/{6 * t + i}^200000" for i in range(2)] for t in range(1, 501)]
        name = self.file("work", text_of([["t", "α(H)", "α(C)"]] + rows))
        self.assertIn("too many digits", self.error(f"sample 500; grade {name}", "ice-cream"))

    def test_cells_far_smaller_than_their_text(self):
        model = "states X; symbols a b; start 1; transition X: 1; emission X: 1e-300 1; observe aaa"
        result = self.grade("t α(X)\n1 1e-300\n2 2.0e-600\n3 2/10^900\n", model)
        self.assertTally(result, errors=1, follows=1, first="alpha(2,X)")


if __name__ == "__main__":
    main()
