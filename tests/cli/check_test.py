"""`check`: every equal form is right, and each usual mistake is named."""
from fractions import Fraction

from harness import Case, main
from pupil import STATES, paths, problems

NAMES = {"sum or max": "instead of their", "no emission": "leave out the emission",
         "wrong end": "wrong end of the arc", "transposed": "transposed",
         "early symbol": "one too early", "late symbol": "one too late",
         "no start": "forget the start", "no end": "forget the end"}
CELLS = ("alpha", "beta", "delta")
UNIFORM = ("states X Y; symbols a b; start 1/2 1/2; transition X: 1/2 1/2; "
           "transition Y: 1/2 1/2; emission X: 1/2 1/2; emission Y: 1/2 1/2; observe aab")


class Checking(Case):
    def verdicts(self, setup, claims):
        found = self.results("\n".join([str(setup)] + [f"check {claim}" for claim in claims]))
        self.assertEqual(len(found), len(claims))
        self.assertFalse(any("value" in verdict for verdict in found))
        return found

    def assertMarked(self, setup, expression, right=(), wrong=()):
        answers = [*right, *wrong]
        verdicts = self.verdicts(setup, [f"{expression} = {answer}" for answer in answers])
        self.assertEqual([a for a, v in zip(answers, verdicts) if v["correct"]], list(right))

    def assertDiagnosed(self, setup, cases):
        """Each case is an expression, its true value, a mistaken one, and words that name it."""
        cases = [case for case in cases if case[1] != case[2]]
        self.assertTrue(cases)
        right = self.verdicts(setup, [f"{case[0]} = {case[1]}" for case in cases])
        wrong = self.verdicts(setup, [f"{case[0]} = {case[2]}" for case in cases])
        for case, good, bad in zip(cases, right, wrong):
            self.assertTrue(good["correct"], case)
            self.assertFalse(bad["correct"], case)
            self.assertIn(case[3], bad["why"], f"{case}\n{setup}")
            if "/" in str(case[1]):
                self.assertNotIn(str(case[1]), bad["why"] + bad.get("hint", ""))


class Forms(Checking):
    def test_equal_forms_and_rounding(self):
        self.assertMarked(  # 53/432 = 0.122685...
            "load coin", "alpha(2,3)",
            right=["53/432", "106/864", "1/48 + 11/108", "0.12", ".123", "0.1227", "0.12269",
                   "12%", "12.27 %", "1.2e-1", "1.227E-01", "1.23 × 10^-1", "1.2*10^(-1)",
                   "1.2 x 10⁻¹", "≈0.1227", "~ 0.12", "0,1227", "0.0208 + 0.1019",
                   "1/12 x 1/4 + 11/36 · 1/3", "1/48 + 11/108 = 53/432 ≈ 0.1227",
                   "max{0, 53/432}", "gamma(2,3) * likelihood / beta(2,3)"],
            wrong=["0.1", "0.13", "0.1226", "0.120", "3/25", "12/100", "1227/10000", "10%", "0",
                   "-0.12", "1.2e-2", "0.4 * 0.3", "1/2 = 53/432", "53/432 ≈ 0.5", "12"])

    def test_forms_from_programs_and_from_paper(self):
        self.assertMarked(
            "load coin", "alpha(2,3)",
            right=[repr(1 / 48 + 11 / 108), f"{53 / 432:.25f}", "0.1227...", "0.1226…", "0.1227.",
                   "53/432 (0.1227)", "53/432 (≈ 12%)", "53 / (2**4 * 3**3)", "12 percent"],
            wrong=["0.12268518518528517", "0.1225...", "0.1...", "53/432 (0.2)", "½"])
        self.assertMarked("", "3/2", right=["1 1/2", "1½", "3 × ½", "1.5 days", "(3)(0.5)"],
                          wrong=["1 1/3", "2½", "2 days", "1.5 percent"])
        self.assertMarked("", "10^4", right=["10,000"])
        self.assertMarked("", "5000", right=["5 thousand"], wrong=["5 hundred"])
        self.assertMarked("", "5", right=["5"], wrong=["5 thousand"])
        self.assertMarked("load ice-cream", "best_path", wrong=["H > H > C"],
                          right=["['H','C','H']", '["H", "C", "H"]', "H > C > H", "H>C>H"])
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_half_rounds_either_way(self):
        self.assertMarked("", "1/8", right=["0.12", "0.13", "12%", "13%", "0.1250"],
                          wrong=["0.11", "0.14", "0.1", "0.124"])

    def test_an_exact_value_needs_no_second_digit(self):
        self.assertMarked("load coin", "a(2,3)", right=["0.5", "50%", "5e-1"], wrong=["1", "0.51"])
        self.assertMarked("load coin", "alpha(1,1)", right=["0", "0.00"], wrong=["1e-30", "0.001"])
        self.assertMarked("", "2^20", right=["1,048,576", "1.0e6"], wrong=["1,048,577"])

    def test_tiny_values_and_logarithms(self):
        setup = ("states X Y; symbols a b; start 3/5 2/5; transition X: 7/10 3/10; transition Y: "
                 "2/5 3/5; emission X: 9/10 1/10; emission Y: 1/5 4/5; observe " + "ab" * 600)
        for arithmetic in ("exact", "float"):
            both = f"{setup}\nset arithmetic {arithmetic}"
            self.assertMarked(both, "likelihood", right=["1.4e-442"], wrong=["0", "1.5e-442"])
            self.assertMarked(both, "ln(likelihood)", right=["-1017.402164", "−1017.4", "-1017"],
                              wrong=["-1017.41", "1017.4", "-inf"])
        self.assertMarked("load coin", "ln(alpha(1,1))", right=["-∞", "-inf"], wrong=["0"])

    def test_floating_arithmetic_accepts_the_fraction(self):
        self.assertMarked("load coin; set arithmetic float", "likelihood",
                          right=["239/2592", "0.092"], wrong=["240/2592"])

    def test_ties(self):
        for arithmetic in ("exact", "float"):
            setup = f"{UNIFORM}; set arithmetic {arithmetic}"
            for name in ("best_path", "posterior_path", "greedy_path"):
                self.assertMarked(setup, name, wrong=["XX", "XXXX"],
                                  right=["XXX", "Y X Y", "X,Y,Y", "Y->Y->X", "(Y, Y, Y)", "x-y-x"])
            self.assertMarked(setup, "psi(2,X)", right=["X", "Y"], wrong=["X Y"])
        self.assertMarked("load fever", "best_path", right=["healthy, HEALTHY, fever"])

    def test_an_answer_that_cannot_be_read_is_an_error(self):
        for claim, message in [("alpha(2,3)", "EXPRESSION = ANSWER"), ("alpha(2,3) =", "missing"),
                               ("N = 1/0", "zero"), ("alpha(2,3) = lots", "lots"),
                               ("N = 1,024", "comma"), ("best_path = 3 3 4 3", "'4'"),
                               ("alpha(2,3) = max{}", "max"), ("alpha(9,3) = 1", "t must")]:
            self.assertIn(message, self.error(f"check {claim}", "coin"))

    def test_a_hint_comes_before_the_answer(self):
        text = self.output("check alpha(2,3) = 0.3333", "coin")
        self.assertHolds(text, "Not right.", "Hint: α₂(3) = Σᵢ α₁(i)", "explain alpha(2,3)")
        self.assertNotIn("53/432", text)


class Diagnoses(Checking):
    def test_a_slip_made_throughout(self):
        for p in problems():
            cases = [(f"{name}({t},{i})", p.cell(name, t, i), p.cell(name, t, i, slip), words)
                     for slip, words in NAMES.items() for name in CELLS for t in p.times[1:-1]
                     for i in "XZ" if p.cell(name, t, i, slip) != 1]
            cases += [(name, p.total(combine), p.total(combine, slip), words)
                      for slip, words in NAMES.items()
                      for name, combine in (("likelihood", sum), ("best_prob", max))]
            path = "XZYYX"[:len(p.times)]
            cases += [(f"joint({path})", p.joint(path), p.joint(path, slip), words)
                      for slip, words in NAMES.items()]
            cases += [("likelihood", p.total(sum), p.total(max), "maximum of the terms"),
                      ("best_prob", p.total(max), p.total(sum), "sum of the terms")]
            self.assertDiagnosed(p, cases)

    def test_a_slip_in_every_column_but_the_first(self):
        for p in problems(1):
            cases = []
            for name, total, combine in (("alpha", "likelihood", sum), ("delta", "best_prob", max)):
                for slip in ("no emission", "late symbol"):
                    cells = {i: p.first(i) for i in STATES}
                    for t in p.times[1:]:
                        cells = {i: combine(p.terms(name, t, i, cells, slip).values())
                                 for i in STATES}
                    ended = combine(cells[i] * p.end(i) for i in STATES)
                    cases += [(f"{name}(4,X)", p.cell(name, 4, "X"), cells["X"], NAMES[slip]),
                              (total, p.total(combine), ended, NAMES[slip])]
            self.assertDiagnosed(p, cases)

    def test_one_slip_is_named_once(self):
        for cell in ("alpha", "delta"):
            text = self.script(f"check {cell}(1,H) = 0.8", "ice-cream").stdout
            self.assertEqual(" ".join(text.split()).count("leave out the emission"), 1)

    def test_a_slip_in_one_step(self):
        for p in problems():
            cases = []
            for name in CELLS:
                combine, other = (max, sum) if name == "delta" else (sum, max)
                cell, truth, terms = f"{name}(3,Y)", p.cell(name, 3, "Y"), p.terms(name, 3, "Y")
                cases += [(cell, truth, combine(p.terms(name, 3, "Y", slip=slip).values()), words)
                          for slip, words in NAMES.items()]
                cases += [(cell, truth, combine(terms[j] for j in STATES if j != i),
                           f"the one for state {i}") for i in STATES]
                cases += [(cell, truth, other(terms.values()), "instead of their"),
                          (cell, truth, truth / sum(p.cell(name, 3, i) for i in STATES), "normal"),
                          (cell, truth, p.cell(name, 2, "Y"), "wrong column, t = 2"),
                          (cell, truth, p.cell(name, 3, "Z"), "wrong state, Z")]
            self.assertDiagnosed(p, cases)

    def test_posteriors(self):
        for p in problems(1):
            alpha, total = p.cell("alpha", 2, "X"), p.total(sum)
            both = alpha * p.cell("beta", 2, "X")
            share = alpha / sum(p.cell("alpha", 2, i) for i in STATES)
            ahead = p.cell("beta", 3, "Y")
            xi = alpha * p.arc(3, "X", "Y") * ahead / total
            self.assertDiagnosed(p, [
                ("gamma(2,X)", both / total, both, "forget to normalise"),
                ("gamma(2,X)", both / total, share, "leave out β"),
                ("filter(2,X)", share, alpha, "forget to normalise"),
                ("alpha(2,X)", alpha, both / total, "posterior"),
                ("xi(2,X,Y)", xi, xi * total, "forget to normalise"),
                ("xi(2,X,Y)", xi, xi / ahead, "leave out β"),
                ("xi(2,X,Y)", xi, alpha * p.moves["X"]["Y"] * ahead / total, "the emission"),
                ("best_prob", p.total(max), p.total(max) / total, "normalised"),
                ("a(X,Y)", p.moves["X"]["Y"], p.moves["Y"]["X"], "transposed"),
                ("prior(X,Y)", p.start["X"] * p.moves["X"]["Y"] * p.end("Y"),
                 p.moves["X"]["Y"] * p.end("Y"), "forget the start")])

    def test_column_maxima(self):
        misled = 0
        for p in problems(3):
            best = max(paths(len(p.times)), key=p.joint)
            maxima = "".join(max(STATES, key=lambda i: p.cell("delta", t, i)) for t in p.times)
            cases = [("best_path", best, maxima, "maximum of each column")]
            for n, t in enumerate(p.times[1:]):
                for i in STATES:
                    terms = p.terms("delta", t, i)
                    cases.append((f"psi({t},{i})", max(terms, key=terms.get), maxima[n],
                                  "maximum of the column before"))
            misled += best != maxima
            self.assertDiagnosed(p, cases + [("best_path", best, best[1:], "the answer has")])
        self.assertGreater(misled, 3)

    def test_no_mistake_is_named_unless_its_number_matches(self):
        for p in problems(1):
            claims = [f"{name}(2,X) = {p.cell(name, 2, 'X') * Fraction(1009, 997)}"
                      for name in CELLS]
            for verdict in self.verdicts(p, claims):
                self.assertEqual(verdict["why"], "No usual mistake gives that answer.")

    def test_other_wrong_paths_and_rounding(self):
        self.assertDiagnosed("load tree-rings", [
            ("best_path", "CCCH", "HCCC", "order"), ("best_path", "CCCH", "HHHH", "likelier"),
            ("posterior_path", "CHCH", "CCCH", "Viterbi")])
        self.assertDiagnosed("load coin", [
            ("best_path", "3333", "3231", "impossible"),
            ("b(3,T)", "2/3", "1/3", "wrong symbol, H"),
            ("alpha(2,3)", "53/432", "0.1", "two significant digits"),
            ("alpha(2,3)", "53/432", "0.1226", "Round only at the end"),
            ("alpha(2,3)", "53/432", "12.27", "percentage"),
            ("alpha(2,3)", "53/432", "432/53", "between 0 and 1"),
            ("alpha(2,3)", "53/432", "0.102", "maximum"),
            ("alpha(2,3)", "53/432", "1227/10000", "exactly equal")])


class Wording(Checking):
    def test_a_state_after_its_noun_and_spaced_thousands(self):
        self.assertMarked("load coin", "psi(2,3)", ["coin 3", "State 3"], ["coin 2"])
        self.assertIn("not a state", self.error("check psi(2,3) = not 3", "coin"))
        self.assertMarked("load coin", "10^4", ["10 000"])


class Limits(Checking):
    def test_long_sums_and_products_are_exact(self):
        terms = [Fraction((-1) ** k * k, 3 ** (k * k % 4000) + k) for k in range(1, 60)]
        text = "".join(f"{'-' if k % 2 else '+'}{k}/(3^{k * k % 4000}+{k})" for k in range(1, 60))
        self.assertEqual(self.values(f"print {text}"), [sum(terms)])
        self.assertEqual(self.values("print 1" + "*2/3" * 20000), [Fraction(2, 3) ** 20000])
        self.assertEqual(self.values("print 7^9000 - 7^8999*6 - 7^8999 + ~2"), [2])
        self.assertIn("division by zero", self.error("print 7^9000 * 2 / 0"))

    def test_work_is_limited_however_it_is_spread(self):
        powers, ratio = ["7^400000"] * 1000, "(7/11)^999999 * (13/5)^999999"
        for line in ("print " + "+".join(powers),
                     "print " + "+".join(["0*(1/7^300000 + 1/11^300000)"] * 50),
                     f"print 2^({ratio})", f"print alpha({ratio},1)",
                     "check likelihood = max{" + ",".join(powers) + "}"):
            self.assertIn("too much work", self.error(line, "coin"), line[:40])
        self.assertIn("digits", self.error("print " + "*".join(["1e-9999"] * 300)))
        self.assertEqual(self.values("print (1/7^1000000 + 6/7^1000000) * 7^999999"), [1])

    def test_length_is_limited(self):
        self.assertEqual(self.values("print " + "1+" * 499999 + "1"), [500000])
        for command in ("print ", "check 1 = "):
            self.assertIn("1000000 bytes", self.error(command + "1+" * 500000 + "1"))


class ScreenNames(Case):
    def test_check_takes_the_names_that_the_screen_shows(self):
        for line, correct in [("P(sequence) = 239/2592", True), ("p( sequence ) = 4/81", False),
                              ("best path = 3 3 3 3", True), ("Best path: 2 3 3 3", False),
                              ("P(best path, sequence) = 4/81", True), ("α₂(3) = 53/432", True)]:
            self.assertIs(self.results(f"check {line}", "coin")[0]["correct"], correct, line)


if __name__ == "__main__":
    main()
