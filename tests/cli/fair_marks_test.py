"""Right work is never marked wrong, nor wrong work right, and a lesson shows what was written."""
from fractions import Fraction

from check_test import Checking
from grade_test import labelled, text_of, worked
from harness import Case, main
from pupil import STATES, problems

# Nothing is in Y or Z at t = 1, and only Y and Z lead to Z.
CHAIN = ("states X Y Z; symbols a; start 1 0 0; transition X: 1/2 1/2 0; transition Y: 0 1/2 1/2; "
         "transition Z: 0 0 1; emission X: 1; emission Y: 1; emission Z: 1; observe aa")
# α₂(Y) is 0.5 · 0.004 · 0.0034 = 6.8e-6.
FAINT = ("states X Y; symbols a b c; start 1/2 1/2; transition X: 1 0; transition Y: 0 1; "
         "emission X: 1/2 1/2 0; emission Y: 0.004 0.0034 0.9926; observe ab")


class Lessons(Case):
    def test_an_answer_is_taken_as_written(self):
        setup = ("```setup\nstates __s__ x\nstart 1/4 3/4\ntransition __s__: 1 0\n"
                 "transition x: 0 1\n```\n")
        for item in ["Answer: 2*3*4", "Answer: 2 *3* 4", "Answer: (2)*(3)*(4)", "Answer: `2*3*4`",
                     "Answer: 2*-3*-4", "Answer: 2*3\n>   *4", "Answer: 96*start(__s__)*1",
                     r"Answer: 2\*3\*4", "Answer: **24**", "**Answer:** 2*3*4", "Answer: _24_",
                     "**Answer**: `= 24`", "Answer: 6 &times; 4 <!-- a *note* -->",
                     "Answer: **20** + **4**", "Answer: **2*3*4**"]:
            for end in ("\n", "\r\n"):
                text = f"# T\n\n{setup}\n> How many?\n>\n> - {item}\n> - Hint: no\n"
                self.file("l.md", text.replace("\n", end))
                self.assertIn("The answer is 24.", self.output("present l.md"), item)
        marks = [r["correct"] for r in self.results("lesson l.md\n234\n24") if "correct" in r]
        self.assertEqual(marks, [False, True])

    def test_prose_keeps_the_stars_of_a_product(self):
        self.file("l.md", "# T\n\nA *path* has 2*3*4, a*b*c, 2**3**2 or `= 2`*`= 5`*`= 7`.\n\n"
                          "> Is it **so**?\n>\n> - [x] (1/2)*(1/3)*(1/4)\n")
        self.assertHolds(self.output("present l.md"), "A path has 2*3*4, a*b*c, 2**3**2 or 2*5*7.",
                         "Is it so?", "(1/2)*(1/3)*(1/4)")

    def test_every_line_of_a_script_is_presented(self):
        lines = ["states A B", "start 1 0", "transition A: 1/4 1/4", "end 1/2 0",
                 "transition B: 0 1", "title One; start 0 1", "print start(B) + 41", "start 1 0"]
        shown = self.output(f"present {self.file('talk', chr(10).join(lines))}")
        self.assertEqual([line.split("> ")[1] for line in shown.splitlines() if "hmmlab> " in line],
                         lines)
        self.assertIn("42", shown)


class Check(Checking):
    def test_max_and_min(self):
        self.assertMarked("", "0.01512", wrong=["0.6*min(0.0252,0.0162)", "max(0.0252,0.0162)"],
                          right=["0.6*max(0.0252,0.0162)", "max(0.0162, 0.0252) * (0.6)",
                                 "0.6 x max{0.0252, 0.0162}", "0.6 max[0.0252, 0.0162]",
                                 "max(0.6,0)*max(0.0252,0)", "max(0.0151, 0.01)"])
        self.assertEqual(self.values("print min(3, max(1, 2), 5)\nprint max(ln(0), -1)\n"
                                     "print max(alpha(2,2), alpha(2,3))", "coin"),
                         [2, -1, Fraction(53, 432)])
        self.assertIn("not a number", self.error("print max(1, best_path)", "coin"))

    def test_each_bare_number_in_working_is_a_claim(self):
        numbers = ["-0.5", "−0.1227", "+0.5", "5e-1", "5 × 10^-1", "-1/2", "1 / 2", "(0.5)", "½"]
        self.assertMarked("load coin", "alpha(2,3)", wrong=[f"{n} = 0.1227" for n in numbers],
                          right=["1.2e-1 = 0.1227", "0.02 + 0.10 = 0.1227", "0.5 - 0.38 = 0.1227"])

    def test_a_back_pointer_needs_an_arc(self):
        self.assertMarked(CHAIN, "psi(2,Z)", right=["Y", "Z"], wrong=["X"])
        self.assertIn("No arc leads from X to Z", self.verdicts(CHAIN, ["psi(2,Z) = X"])[0]["why"])

    def test_rounding_comes_first(self):
        zero, = self.verdicts(FAINT, ["alpha(2,Y) = 0.0000"])
        self.assertEqual(zero["why"], "That is too rough: give at least two significant digits.")
        # α₁(H) is 0.32 and b(H,3) is 0.4; without the start, 0.4 is no rounding of it.
        self.assertNotIn("rough", self.verdicts("load ice-cream", ["alpha(1,H) = 0.4"])[0]["why"])
        # α₂(H) is 0.0384 + 0.002, and both that and its larger term round to 0.04.
        self.assertRegex(self.verdicts("load ice-cream", ["alpha(2,H) = 0.04"])[0]["why"],
                         "^That is too rough")


class Grade(Case):
    def grade(self, setup, text, more=""):
        return self.results(f"{setup}\ngrade {self.file('t.txt', text)} {more}")[-1]

    def test_a_cell_rounded_to_zero_is_no_error(self):
        result = self.grade(FAINT, "t X Y\n1 0.2500 0.0020\n2 0.1250 0.0000\n", "forward")
        self.assertEqual((result["right"], result["rough"], result["errors"]), (3, 1, 0))

    def test_a_back_pointer_needs_an_arc(self):
        for pointer, errors in [("Y", 0), ("-", 0), ("X", 1)]:
            result = self.grade(CHAIN, "t δ(X) δ(Y) δ(Z) ψ(X) ψ(Y) ψ(Z)\n1 1 0 0 - - -\n"
                                       f"2 1/2 1/2 0 X X {pointer}\n")
            self.assertEqual(result["errors"], errors)
        self.assertEqual(result["why"], "No arc leads from X to Z.")

    def test_beta_as_bishop_scales_it(self):
        for p in problems(1):
            sums = [sum(row) for row in worked(p, "alpha", {})]
            rows = [[cell * sums[n] / sums[-1] for cell in row]
                    for n, row in enumerate(worked(p, "beta", {}))]
            for more in ("", "backward scaled"):
                result = self.grade(p, text_of(labelled(rows, p.times, STATES)), more)
                self.assertEqual((result["algorithm"], result["correct"]), ("backward", True))
            beside = [row + [now / before] for row, now, before in zip(rows, sums, [1] + sums)]
            head = ["β̂(X)", "β̂(Y)", "β̂(Z)", "c"]
            self.assertTrue(self.grade(p, text_of(labelled(beside, p.times, head)))["correct"])
            beside[0][0] += 1
            self.assertEqual(self.grade(p, text_of(labelled(beside, p.times, head)))["errors"], 1)


if __name__ == "__main__":
    main()
