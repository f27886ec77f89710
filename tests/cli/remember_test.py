"""What the tutor remembers: where a student stopped, what is to be reviewed, and exams."""
import re
from datetime import date, timedelta

from harness import ROOT, Case, main
from lessons_test import Student

STORED = ROOT / "tests" / "stored"


class Dated(Case):
    def setUp(self):
        super().setUp()
        self.on_day(0)

    def on_day(self, day):
        """The days run over the end of a year."""
        self.env["HMMLAB_TODAY"] = str(date(2030, 12, 30) + timedelta(day))

    def store(self, name):
        path = self.folder / "state" / "hmmlab" / "progress"
        path.parent.mkdir(parents=True)
        path.write_bytes((STORED / name).read_bytes())
        return path


class Reviews(Dated):
    def review_forward(self, slips=False):
        """Works out the table that is set from its model, and returns the answers."""
        student = Student(self)
        student.say("review")
        text = self.output("review")
        self.assertIn("Review · forward", text)
        states = re.findall(r"to (\w+) ", text)[:2]
        if slips:
            student.say("7")
        values = []
        for cell in [f"alpha({t},{i})" for t in (1, 2) for i in states] + ["likelihood"]:
            values.append(student.say(f"print {cell}")["value"])
            self.assertIs(student.say(values[-1])["correct"], True)
        return values

    def test_a_miss_comes_back_after_a_day_three_days_and_a_week(self):
        self.assertIn("Nothing is due.", self.output("review"))
        self.script("lesson forward\n\n0.8")
        problems = []
        for day in (1, 4, 11):
            self.on_day(day - 1)
            self.assertIn("The next review is tomorrow", self.output("review"))
            self.on_day(day)
            self.assertIn("`review`, which has 1 due", self.output("progress"))
            problems.append(tuple(self.review_forward()))
        self.assertEqual(len(set(problems)), 3)
        self.on_day(100)
        self.assertIn("Nothing is due.", self.output("review"))

    def test_a_miss_in_a_review_begins_again(self):
        self.script("practice forward\nskip")
        self.on_day(1)
        self.review_forward()
        self.on_day(9)
        self.review_forward(slips=True)
        self.assertIn("The next review is tomorrow", self.output("review"))
        self.on_day(10)
        self.review_forward()
        self.assertIn("The next review is in 3 days", self.output("review"))

    def test_a_right_answer_is_not_reviewed(self):
        self.script("lesson forward\n\n0.16")
        self.on_day(1)
        self.assertIn("Nothing is due.", self.output("review"))

    def test_a_missed_concept_brings_a_question_on_concepts(self):
        self.script("lesson chains\n\n0.3\na")
        self.on_day(1)
        text = self.output("review\nskip\n")
        self.assertHolds(text, "Review · chains", "  a) ", "comes back tomorrow")

    def test_each_that_is_due_is_asked_in_turn(self):
        self.script("practice chains\nskip\npractice paths\nskip")
        self.on_day(1)
        text = self.output("review" + "\nskip" * 6)
        self.assertHolds(text, "Review · chains", "Review · paths", "That is all for today.")


class Exams(Dated):
    def test_an_exam_survives_quit_and_leave(self):
        answers = ["1/2", "1/3", "1/4"]
        whole = self.output("\n".join(["practice exam chains seed 4", *answers, "finish"]))
        self.script("practice exam chains seed 4\n1/2\nquit")
        self.assertIn("1 of the", self.output("resume\n1/3\nleave"))
        self.script("practice exam viterbi\n1/5\nleave\nlesson tour")
        parts = self.output("practice exam chains\n1/4\nfinish")
        self.assertEqual(parts[parts.rindex("Problem 1\n"):], whole[whole.rindex("Problem 1\n"):])
        self.assertIn("You answered 1/5", self.output("practice exam\nrestart\nfinish"))
        self.assertNotIn("Going on", self.output("practice exam"))


class Standing(Dated):
    def test_progress_sends_one_back_to_a_lesson_left_halfway(self):
        self.output("lesson chains\n\nskip\n\nskip\nleave")
        self.assertIn("Next: `resume`, to finish the lesson chains", self.output("progress"))

    def test_progress_counts_the_tour_names_lessons_and_says_what_is_needed(self):
        self.script("lesson tour\n\n\nskip\nskip\npractice baum-welch\nskip\nskip")
        text = self.output("progress")
        self.assertRegex(text, r"tour +0 of \d .*finish it")
        # Two misses must leave at most one among the latest ten.
        self.assertRegex(text,
                         r"baum-welch, counts, pitfalls( +0 of 2){2} +weak: needs 9 in a row")

    def test_a_track_ends_only_when_all_of_it_is_done(self):
        ending = "lesson coin-posterior\n\n7/288\n239/2592\n63/239\n\n\n"
        self.assertIn("Next: `lesson coin-viterbi`", self.output(ending))
        path = self.folder / "state" / "hmmlab" / "progress"

        def finish(*names):
            path.write_text(path.read_text() + "".join(
                f"\n[lesson coin-{name}]\nscreen=1\nfinished=true\n" for name in names))

        finish("viterbi", "backward")
        self.assertIn("Next: `lesson coin-forward`", self.output(ending))
        finish("forward")
        self.assertIn("That ends the coin track", self.output(ending))

    def test_a_finished_lesson_counts_again_on_another_day(self):
        badly = "lesson coin-posterior\n\n1\n7/288\n1\n239/2592\n63/239\n\n\n"
        well = badly.replace("\n1\n", "\n")
        self.assertIn("1 of 3 right", self.output(badly))
        self.assertIn("1 of 3 right", self.output(well))
        self.on_day(1)
        self.assertIn("3 of 3 right", self.output(well))
        self.assertRegex(self.output("progress"), "coin-posterior .* learned")


class Stored(Dated):
    def test_format_2_keeps_its_places_and_its_weak_topics_are_due(self):
        path = self.store("progress-format-2")
        path.write_text(path.read_text() + "\n[lesson forward]\nscreen=12\ntries=rrrwrr\n")
        self.assertRegex(self.output("progress"), r"tour +3 of 4 .*learned")
        self.assertIn("Review · viterbi", self.output("review"))
        self.assertIn("On your own", self.output("lesson forward"))
        self.assertHolds(path.read_text(), "format=3", "tries=rrrwrr", "asked=20", "30 of 44")

    def test_format_3_is_read(self):
        self.store("progress-format-3")
        self.assertIn("The next review is in 3 days", self.output("review"))
        self.assertIn("You answered 1/2", self.output("resume\nback"))


class FirstScreen(Dated):
    def first_screen(self):
        return " ".join(self.terminal().wait_for_prompt().split())

    def test_it_says_where_the_student_stopped_and_what_is_next(self):
        self.assertNotIn("Welcome back", self.first_screen())
        self.script("lesson forward\n\n0.8\n0.16")
        self.on_day(1)
        self.assertHolds(self.first_screen(), 'screen 3 of "The forward algorithm"', "resume",
                         "review try again 1 kind")
        self.script("practice exam chains\n1/2")
        self.assertIn("stopped in an exam", self.first_screen())


if __name__ == "__main__":
    main()
