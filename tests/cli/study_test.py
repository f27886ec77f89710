"""The student's record, exams, working and replies in lessons, and help on concepts."""
import itertools
import math
import re
from fractions import Fraction

from classroom import Problem
from harness import ROOT, Case, main
from lessons_test import Student

STORED = ROOT / "tests" / "stored"


def screens(case, lesson):
    return int(re.search(r"(\d+) screens", case.output(f"lesson check {lesson}"))[1])


class Record(Case):
    def store(self, name):
        path = self.folder / "state" / "hmmlab" / "progress"
        path.parent.mkdir(parents=True)
        path.write_bytes((STORED / name).read_bytes())
        return path

    def test_skipping_is_not_finishing(self):
        text = self.output("lesson backward" + "\nskip" * (screens(self, "backward") - 1))
        self.assertHolds(text, "You skipped 5 of 5 questions", "Next: `lesson posterior`")
        self.assertRegex(self.output("lessons"), r"backward .* skipped")
        self.assertRegex(self.output("progress"), r"backward +0 of 5 +0 of 5 +weak")

    def test_only_a_first_try_counts(self):
        self.script("lesson forward\n\n0.8\n0.16\nback\n0.16\n0.02\nleave")
        self.script("lesson forward restart\n\n0.16")
        self.assertRegex(self.output("progress"), r"forward +1 of 2")
        self.script("practice paths\nskip\nback\nskip\n7")
        self.assertRegex(self.output("progress"), r"hidden, trellis +0 of 2")

    def test_practice_leans_to_the_weak(self):
        def topics(start):
            return re.findall(r"Problem \d+ · (\w+)", self.output(start + "\nskip" * 12))

        self.assertEqual(topics("practice")[:2], ["forward", "forward"])
        (self.folder / "state" / "hmmlab" / "progress").unlink()
        self.script("practice training" + "\nskip" * 4)
        self.assertIn("`practice training`", self.output("progress"))
        self.assertEqual(topics("practice hard")[:2], ["training", "training"])
        self.assertEqual(topics("practice seed 2")[:2], ["forward", "viterbi"])

    def test_a_mistake_that_recurs_is_shown(self):
        for seed in (3, 4, 5):
            sheet = self.output(f"worksheet forward 1 seed {seed} > s.md") + self.read("s.md")
            wrong = Problem(sheet, "no start")
            self.script(f"practice forward seed {seed}\n{wrong.alpha[1, wrong.states[0]]}",
                        "--json")
        self.assertIn("You tend to forget the start probabilities (3 ", self.output("progress"))

    def test_format_1_is_migrated_whole(self):
        path = self.store("progress-format-1")
        self.assertHolds(self.output("progress"), "No questions", "Lessons done: 1 of")
        self.assertIn("format=1", path.read_text())
        self.script("practice paths\nskip")
        self.assertIn("format=3", path.read_text())
        self.assertRegex(self.output("lessons"), r"tour .* done\n(.*\n)*.*forward .* at 3 of")
        self.assertIn("Going on from screen 3", self.script("resume").stderr)

    def test_format_2_is_read(self):
        self.store("progress-format-2")
        self.assertRegex(self.output("lessons"), r"tour .* done, 3/4")
        text = self.output("progress")
        self.assertRegex(text, r"viterbi, decoding +12 of 20 +4 of 10 +weak")
        self.assertHolds(text, "drop a term (2 times", "Latest exams: 30 of 44.")

    def test_tracks(self):
        self.assertRegex(self.output("lessons"), r"core +textbooks(.*\n)+.*biology +dna")
        self.assertNotIn("forward", self.output("lessons biology"))
        self.assertIn("language", self.error("lessons zzz"))


class Exams(Case):
    def sit(self, habit):
        """Answers the problems of a Viterbi exam, which are those of the same worksheet."""
        self.script("worksheet viterbi 3 easy seed 5 > s.md")
        lines = ["practice exam viterbi easy seed 5"]
        for text in self.read("s.md").split("## Problem")[1:]:
            problem = Problem(text, habit)
            for t in problem.times:
                for i in problem.states:
                    lines += [str(problem.delta[t, i])] + ([problem.pointer(t, i)] if t > 1 else [])
            lines += [problem.answer("P(best path"), problem.answer("the best path")]
        return self.output("\n".join(lines + ["finish"])).split("Problem 1\n\nδ")

    def test_nothing_is_marked_until_the_end(self):
        during, after = self.sit(None)
        self.assertNotRegex(during, "Right|Not right|answer is")
        self.assertIn("Your exam: 30 of 42 points", after)
        self.assertIn("Latest exams: 30 of 42.", self.output("progress"))

    def test_work_follows_through(self):
        self.assertIn("Your exam: 27 of 42 points", self.sit("slip")[1])

    def test_tables_may_be_scaled_or_in_logarithms(self):
        self.script("worksheet viterbi 3 easy seed 5 > s.md")
        for style, cell in (("ln", lambda value, _: f"{math.log(value):.4f}"),
                            ("normalized", lambda value, total: str(value / total)),
                            ("scaled log2", lambda value, total: str(math.log2(value / total)))):
            lines = [f"practice exam viterbi easy seed 5 {style}"]
            for text in self.read("s.md").split("## Problem")[1:]:
                problem = Problem(text, None)
                for t, i in itertools.product(problem.times, problem.states):
                    total = sum(problem.delta[t, j] for j in problem.states)
                    lines += [cell(problem.delta[t, i], total)]
                    lines += [problem.pointer(t, i)] if t > 1 else []
                lines += [problem.answer("P(best path"), problem.answer("the best path")]
            self.script("\n".join(lines[:3]))
            self.assertIn("Your exam: 30 of 42 points",
                          self.output("\n".join(["practice exam", *lines[3:], "finish"])))
            practice = self.output("\n".join([lines[0].replace(" exam", ""), *lines[1:3]]))
            self.assertEqual(practice.count("Right"), 2)
        for command in ("practice", "practice exam", "worksheet"):
            self.assertIn("no table", self.error(f"{command} chains ln"))

    def test_concepts_are_marked(self):
        bank = (ROOT / "lessons" / "exam" / "concepts.md").read_text(encoding="utf-8")
        right = re.findall(r"\[x\] (.*)", bank)
        student = Student(self)
        result = student.say("practice exam seed 9")
        while "last question" not in str(result):
            letters = [letter for letter, text in re.findall(r"  (.)\) ([^\"]*?)(?:\\n|['\"][],}])",
                                                             str(result)) if text in right]
            result = student.say(letters[0] if letters else "skip")
        self.assertEqual(student.say("finish")["points"], 12)

    def test_a_tracks_concepts_stay_out_of_other_exams(self):
        def text(topic):
            return self.output("\n".join(f"practice exam {topic} easy seed {seed}\nfinish"
                                         for seed in range(8)))

        self.assertNotRegex(text("mixed"), "particle|belief|fundamental")
        self.assertIn("belief", text("filtering"))

    def test_going_back_and_leaving(self):
        done = self.script("practice exam chains\n1/7\nback\nhint\nleave\nprint 1")
        self.assertIn("You answered 1/7", done.stdout)
        self.assertHolds(done.stderr, "no hints", "not marked")
        self.assertIn("No questions", self.output("progress"))
        self.assertIn("in an exam", self.error("practice exam\nlesson tour"))
        self.assertIn("work out its value", self.error("practice exam forward\n1*likelihood"))


class Questions(Case):
    def lesson(self, *items):
        return self.file("q.md", "# Q\n\n```setup\nload coin\n```\n\n> What?\n>\n"
                         + "".join(f"> {item}\n" for item in items))

    def test_skip_shows_the_method_being_taught(self):
        for start in ("lesson backward", "practice backward"):
            text = self.output(start + "\nskip" * 7)
            self.assertRegex(text, r"start\(\w+\) · (b\(.*?\) · )?β")
            self.assertNotIn("Σᵢ α", text)

    def test_skip_works_out_any_expression(self):
        for answer, working in [("alpha(1,2) * beta(1,2)", "α₁(2) · β₁(2) = 1/12 · 7/24"),
                                ("best_path", "back-pointers"), ("posterior_path", "63/239")]:
            name = self.lesson(f"- Answer: {answer}")
            self.assertIn(working, self.output(f"lesson {name}\nskip"))

    def test_a_reply_takes_the_place_of_a_coincidence(self):
        name = self.lesson("- Answer: `alpha(2,3)`", "- Wrong: `11/108`", "  - Only one arc.")
        for answer in ("11/108", "0.102"):
            text = self.output(f"lesson {name}\n{answer}")
            self.assertIn("Not right. Only one arc.", text)
            self.assertNotIn("what you get", text)
        self.assertIn("what you get", self.output(f"lesson {name}\n1/48"))
        name = self.lesson("- Answer: best_path", "- Wrong: 2 2 2 2", "  - Not that.")
        self.assertIn("Not that.", self.output(f"lesson {name}\n2,2,2,2"))

    def test_faulty_items_are_refused(self):
        for items, message in [(["- Working: 1/2"], "does not come to"),
                               (["- Wrong: 1/2"], "put the reply"),
                               (["- Wrong: 2/6", "  - No."], "is a right answer")]:
            name = self.lesson("- Answer: start(1)", *items)
            self.assertIn(message, self.error(f"lesson {name}"))

    def test_no_hint_points_at_a_trained_parameter(self):
        self.file("q.md", self.read(self.lesson("- Answer: a(2,3)")).replace("coin", "coin; train"))
        self.assertNotIn("show", self.output("lesson q.md\nhint").split("Hint")[1])

    def test_a_lesson_of_the_first_release_opens_whole(self):
        done = self.script(f"lesson {STORED / 'lesson-1.md'}\n2\n0.3\n\n14\n0.07")
        self.assertEqual(done.stdout.count("Right."), 4, done.stdout)
        self.assertIn("taken to begin a comment", done.stderr)

    def test_a_hash_may_still_be_part_of_a_name(self):
        self.file("q.md", "# Q\n\n```setup\nstates C C# D\n```\n\n> How many?\n>\n> - Answer: N\n")
        done = self.script("lesson q.md\n3")
        self.assertIn("Right.", done.stdout)
        self.assertNotIn("comment", done.stderr)
        self.file("q.md", self.read("q.md").replace("C C# D", "A C# D"))
        self.assertIn("Right.", self.output("lesson q.md\n3"))

    def test_a_comment_that_reads_as_a_name_gets_the_upgrade_step(self):
        self.file("q.md", "# Q\n\n```setup\nstates A B# two\nstart 1 0\n```\n\nText\n")
        self.assertIn("# in line 4 begins a comment, put a space", self.error("lesson q.md"))

    def test_a_scripts_slides_keep_lists_and_wrap_commands(self):
        self.file("talk", "# Today:\n# - one\n#   and more\n# - two\n# Then\n# 1. three\n"
                          f"print {' + '.join(['alpha(1,2)'] * 30)}\n")
        text = self.output("present talk", "coin")
        self.assertHolds(text, "Today:\n", "  - one and more\n  - two\n", "Then\n", "  1. three\n")
        self.assertEqual(text.count("alpha(1,2)"), 30)
        self.assertLessEqual(max(map(len, text.splitlines())), 100)

    def test_a_matrix_may_take_several_lines(self):
        model = "states X Y\nstart 1 0\ntransition\n0.9 0.1\n0.2 0.8\n"
        self.file("talk", model + "print a(Y,X)\n")
        self.assertRegex(self.output("present talk"), r"print a\(Y,X\)\s+.*0.2\n")
        self.file("q.md", f"# Q\n\n```setup\n{model}```\n\nIt is `= a(Y,X)`.\n")
        self.assertIn("It is 0.2.", self.output("lesson q.md"))

    def test_restarts_gain_something_in_pitfalls(self):
        low, high = re.search(r"likelihood ≈([\d.]+)\.\s+The command.*reaches ≈([\d.]+)\.",
                              self.output("present pitfalls")).groups()
        self.assertGreater(float(high), 10 * float(low))
        self.assertAlmostEqual(float(high), 2 ** -12, 6)


class Concepts(Case):
    def test_each_has_a_meaning_and_a_lesson(self):
        lessons = self.output("lessons")
        words = re.findall(r"^(\S+)  ", self.output("help concepts"), re.M)[2:]
        for word in words + ["Baum Welch"]:
            self.assertIn(re.search("`lesson( .*?)`", self.output(f"help {word}"))[1], lessons)
        self.assertIn("Did you mean 'underflow'", self.error("help undeflow"))

    def test_the_recurrences_hold_in_each_convention(self):
        """Reads α's step from the page, and works a cell out by it."""
        for emits in ("state", "arrival", "departure", "arc"):
            model = "load ice-cream; " + f"convert {emits}; " * (emits != "state")
            step = re.search(r"αₜ\(j\) = Σᵢ (.*)", self.output(model + "help formulas"))[1].strip()
            terms = [step.replace("αₜ₋₁(i)", f"alpha(1,{i})").replace("·", "*")
                     .replace("(i", f"({i}").replace("j", "C").replace("yₜ", "1")
                     for i in "HC"]
            by_formula, cell = self.values(f"{model}print {' + '.join(terms)}; print alpha(2,C)")
            self.assertEqual(by_formula, cell, emits)
            self.assertGreater(cell, Fraction(0))

    def test_the_page_exports(self):
        self.script("help formulas > f.tex; help formulas > f.md", "eisner")
        self.assertIn(r"\alpha_{t-1}", self.read("f.tex"))
        self.assertHolds(self.read("f.md"), "· end(i)", "new end(i)")


if __name__ == "__main__":
    main()
