"""Finding the step behind a wrong answer, and telling a right method from a wrong one."""
import random
import re
from fractions import Fraction
from math import prod

from harness import Case, main
from pupil import STATES, problems

ICE_CREAM = "load ice-cream\nobserve 1 3 1\n"


class Asking(Case):
    def take(self, answer, *lines, model=ICE_CREAM, words="What is it?", items=()):
        """The output after a lesson's one question."""
        question = "".join(f"> - {item}\n" for item in [f"Answer: `{answer}`", *items])
        self.file("q.md", f"# Q\n\n```setup\n{model}```\n\n> {words}\n>\n{question}")
        return self.output("\n".join(["lesson q.md", *map(str, lines)])).split("command.)\n")[1]


class Tracing(Asking):
    def test_a_slip_in_any_factor_is_traced_in_every_convention(self):
        rng = random.Random(1)
        for problem in problems(1):
            for name in ("alpha", "beta"):
                t, cell, bad_term = 2, rng.choice(STATES), rng.choice(STATES)
                bad_factor, lines, total = rng.randrange(3), [], 0
                for other in STATES:
                    i, j, at = (cell, other, t + 1) if name == "beta" else (other, cell, t)
                    factors = [problem.moves[i][j], problem.emission(at, i, j, None)]
                    source = problem.cell(name, t + 1 if name == "beta" else t - 1, other)
                    factors.insert(2 if name == "beta" else 0, source)
                    if other == bad_term:
                        truth = factors[bad_factor]
                        factors[bad_factor] *= Fraction(1713, 101)
                        lines += [prod(factors), *factors[:bad_factor + 1]]
                    elif other < bad_term:
                        lines.append(prod(factors))
                    total += prod(factors)
                with self.subTest(problem.emits, name=name, ends=problem.ends):
                    text = self.take(f"{name}({t},{cell})", total, *lines, model=str(problem))
                    asked = re.findall(r"term of the arc \w+ (\w)\?", text)
                    self.assertEqual(asked[:STATES.index(bad_term) + 1],
                                     list(STATES[:STATES.index(bad_term) + 1]))
                    if bad_factor == (2 if name == "beta" else 0):
                        self.assertRegex(text.split("for ")[-1], "term of the arc|start|b\\(|a\\(")
                        self.assertEqual(text.count("The slip is in there"), 2)
                    else:
                        self.assertRegex(text, f"There is the slip: .* which is {truth}\\.")

    def test_a_slip_in_arithmetic_is_put_down_to_the_last_step(self):
        self.assertIn("in adding them: 0.0384 + 0.02", self.take("alpha(2,H)", .0884, .0384, .02))
        self.assertIn("in multiplying them: 0.16 · 0.6 · 0.4",
                      self.take("alpha(2,H)", .068, .048, .16, .6, .4))

    def test_one_question_tells_two_mistakes_apart(self):
        for reply, named, other in [("0.02", "maximum", "drop"), ("none", "drop", "maximum"),
                                    ("0", "drop", "maximum")]:
            text = self.take("alpha(2,H)", "0.0384", reply)
            self.assertEqual(re.findall("What did you .*", text),
                             ["What did you get for the term of the arc from C?"])
            self.assertIn(named, text)
            self.assertNotIn(other, text)

    def test_given_numbers_rule_mistakes_out(self):
        """With no start, δ₁ is 0.2 and 0.5, and so δ₂(H) is 0.5 · 0.5 · 0.4."""
        self.assertIn("forget the start", self.take("delta(2,H)", "0.1", "0.048"))
        given = "δ₁ is `= delta(1,H)` and `= delta(1,C)`. What is δ₂(H)?"
        self.assertNotIn("forget the start", self.take("delta(2,H)", "0.1", "0.048", words=given))
        terms = "The terms are 0.0384 and 0.02. What is δ₂(H)?"
        self.assertNotIn("emission", self.take("delta(2,H)", "0.096", words=terms))
        self.assertIn("leave out the emission", self.take("delta(2,H)", "0.096", "0.096"))

    def test_an_authors_working_is_followed(self):
        items = ["Working: `alpha(1,H) / (alpha(1,H) + alpha(1,C))`"]
        self.assertIn("wrong way round", self.take("filter(1,H)", "1.625", items=items))
        text = self.take("filter(1,H)", "0.5", "0.16", "0.32", "0.16", "0.16", items=items)
        self.assertHolds(text, "for α₁(H) + α₁(C)?", "for α₁(C)?")

    def test_the_search_gives_way_to_the_lesson(self):
        self.assertIn("Right.", self.take("alpha(2,H)", "0.07", "0.0584"))
        self.assertIn("The answer is 0.0584", self.take("alpha(2,H)", "0.07", "skip"))
        self.assertIn("Try the question again:\nWhat is it?", self.take("alpha(2,H)", "0.07", ""))
        text = self.take("alpha(2,H)", "0.07", "hint", "print 6*7", "0.0384")
        self.assertHolds(text, "It is α₁(H) · a(H,H) · b(H,3).", "42", "arc from C?")

    def test_a_working_that_is_given_leaves_only_its_own_slips(self):
        words = "The terms are 0.0384 and 0.02. Which?"
        self.assertIn("not the largest", self.take("delta(2,H)", "0.02", words=words))
        self.assertIn("Type your working", self.take("alpha(2,H)", "0.07", words=words))

    def test_a_wrong_path_is_traced_to_its_pointer(self):
        """The best path is H H C. With no start it would be C H C, but δ rules that out."""
        for path, place in [("C H C", "ψ₂(H)"), ("H C C", "ψ₃(C)"), ("C C H", "last column")]:
            self.assertIn(place, self.take("best_path", path, words="δ₃(C) is 0.00768. Path?"))

    def test_check_asks_a_person_and_not_a_script(self):
        self.assertNotIn("What did you", self.output("check alpha(2,H) = 0.05", "ice-cream"))
        terminal = self.terminal("ice-cream")
        terminal.wait_for_prompt()
        for line, text in [("check alpha(2,H) = 0.05", "arc from H?"), ("0.048", "for α₁(H)?"),
                           ("0.35", "for start(H)?"), ("0.8", "for b(H,3)?"),
                           ("0.5", "which is 0.4")]:
            terminal.type(line)
            terminal.wait_for(text)
        terminal.wait_for_prompt()

    def test_the_quiz_asks_too(self):
        terminal = self.terminal("ice-cream", "-e", "step forward quiz")
        terminal.wait_for("α₁(H) =")
        for line, text in [("0.35", "for start(H)?"), ("0.75", "which is 0.8"),
                           ("0.32", "α₁(C) =")]:
            terminal.type(line)
            terminal.wait_for(text)


class PracticeInTheView(Case):
    def test_the_table_is_filled_in_the_quiz_and_its_tries_count(self):
        """The problem has start 2/3 1/3, and its states emit low with 1/2 and 1/4."""
        terminal = self.terminal()
        terminal.wait_for_prompt()
        for line, text in [("practice forward easy seed 3", "practice 1/3>"), ("", "α₁(Calm) ="),
                           ("1/3", "α₁(Busy) ="), ("1/12", "α₂(Calm) =")]:
            terminal.type(line)
            screen = terminal.wait_for(text)
        # The factors are in sight, and their products 3/4 · 1/2 and 1/2 · 1/2 are not.
        self.assertHolds(screen, "[3/4]", "[1/2]")
        self.assertNotRegex(screen.split("α₂(Calm) = Σ")[0], "3/8|1/4|1/8")
        for line, text in [("1/3*3/4*1/2 + 1/12*1/2*1/2", "α₂(Busy) ="),
                           ("skip", "3 of 4 right")]:
            terminal.type(line)
            terminal.wait_for(text)
        terminal.keys("q")
        self.assertRegex(terminal.wait_for_prompt("practice 2/3>"), r"α\(Calm\) +1/3 +7/48")
        self.assertRegex(self.output("progress"), "forward +3 of 4")


class Methods(Asking):
    def test_what_follows_from_a_table_on_the_screen_is_right(self):
        for answer in ("0.4481 + 0.1120", "0.5601", "0.4481+0.112 = 0.5601"):
            text = self.output(f"lesson counts restart\n\n1/4\n\n{answer}")
            self.assertEqual(text.count("Right."), 2, answer)

    def test_early_rounding_is_a_right_method(self):
        """α₃(H) is 0.0584 · 0.6 · 0.2 + 0.0114 · 0.5 · 0.2 = 0.008148."""
        for answer in ("0.058*0.6*0.2 + 0.011*0.5*0.2", "0.00806", "0.06×0.6×0.2 + 0.01×0.5×0.2",
                       "0.0070 + 0.00114 = 0.00814"):
            self.assertIn("Your method is right.", self.take("alpha(3,H)", answer), answer)
            verdict = self.results(f"{ICE_CREAM}check alpha(3,H) = {answer}")[-1]
            self.assertFalse(verdict["correct"])
            self.assertIn("method is right", verdict["why"])
        self.assertIn("method is right",
                      self.output("check alpha(1,3) = 0.33*0.5*0.5 + 0.33*0.67", "coin"))

    def test_a_wrong_method_with_rounded_numbers_is_not(self):
        for answer in ("0.058*0.6*0.2", "0.058*0.6*0.2 + 0.011*0.4*0.2", "0.0084",
                       "0.058*0.6*0.2 + 0.011*0.5*0.2 = 0.0090"):
            self.assertIn("Not right.", self.take("alpha(3,H)", answer), answer)

    def test_a_whole_number_is_not_near_another(self):
        self.assertIn("Not right.", self.output("check log2(2^-999) = -1001"))

    def test_a_near_miss_is_not_counted_against_the_student(self):
        self.assertIn("Nearly.", self.output("lesson forward\n\n0.2\n0.16"))
        self.assertRegex(self.output("progress"), "forward +1 of 1")


class Choices(Case):
    def test_a_choice_may_be_answered_by_its_text(self):
        self.file("q.md", "# Q\n\n> Which?\n>\n> - [ ] Yes, slowly.\n> - [ ] Yes, at once.\n"
                          "> - [x] Viterbi, since it finds the best path.\n> - [ ] 0.25\n")
        for line, verdict in [("viterbi", "Right."), ("BEST path!", "Right."), ("c", "Right."),
                              ("yes slowly", "Not right."), ("0.25", "Not right.")]:
            self.assertIn(verdict, self.output(f"lesson q.md restart\n{line}"), line)
        self.assertIn("fits both a and b", self.error("lesson q.md restart\nyes"))
        self.assertIn("a letter from a to d", self.error("lesson q.md restart\n0.2"))


if __name__ == "__main__":
    main()
