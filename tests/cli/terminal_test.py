"""The prompt and the view in a real terminal."""
import os
import signal
import subprocess

from harness import PROGRAM, ROOT, Case, main

WITH_PID = "sh -c 'echo $$ >pid; exec \"$HMMLAB\"'"
MODEL = (
    "states Rain Sun\nsymbols dry wet\nstart 1/2 1/2\ntransition Rain: 0.7 0.2\ntransition Sun: 0.3"
    " 0.6\nend 0.1 0.1\nemission Rain: 0.1 0.9\nemission Sun: 0.8 0.2\nobserve wet\n"
)


class Session(Case):
    def prompt(self, **options):
        terminal = self.terminal(**options)
        terminal.wait_for_prompt()
        return terminal

    def enter(self, terminal, line, expected):
        terminal.type(line)
        terminal.wait_for(expected)
        return terminal.wait_for_prompt()

    def view(self, command="step forward", **options):
        terminal = self.prompt(**options)
        terminal.type(command)
        terminal.wait_for("q prompt")
        return terminal


class Prompt(Session):
    def test_the_lecture_tables_fit_with_their_terms(self):
        terminal = self.prompt()
        for command, terms in (
            ("forward", "0 + 1/48 + 11/108"),
            ("backward", "7/96 + 1/18"),
            ("posterior", "(1/12)(7/24)"),
            ("viterbi", "max{0, 1/192, 4/81}"),
        ):
            self.enter(terminal, command, terms)

    def test_completion(self):
        terminal = self.prompt()
        self.file("my-model.hmm", MODEL)
        for keys, expected in (
            (("loa", "Tab", "umb", "Tab"), "load umbrella"),
            (("load my-", "Tab"), "load my-model.hmm"),
            (("observe d", "Tab"), "observe dry"),
            (("show; print gam", "Tab", "1,S", "Tab", ")"), "print gamma(1,Sun)"),
            (("help stat", "Tab", "e", "Tab"), "help states"),
            (("step vi", "Tab", "> out.tx", "t"), "step viterbi > out.txt"),
        ):
            terminal.keys(*keys)
            terminal.wait_for(expected)
            terminal.keys("Enter")
            self.assertNotIn("error", terminal.wait_for_prompt())

    def test_pasting_a_model(self):
        terminal = self.prompt()
        terminal.tmux("set-buffer", MODEL + "print likelihood")
        terminal.tmux("paste-buffer", "-p")
        terminal.keys("Enter")
        self.assertNotIn("error", terminal.wait_for("0.055"))

    def test_a_refused_row_changes_nothing(self):
        terminal = self.prompt()
        self.enter(terminal, "start 1/2 1/2 1/2", "sums to 3/2")
        self.enter(terminal, "observe H; print likelihood", "11/18")
        self.enter(terminal, "normalize; print start(2) * 300", "\n100\n")

    def test_a_failed_script_changes_nothing(self):
        self.file("s.txt", "observe H\nnonsense\n")
        terminal = self.prompt()
        self.enter(terminal, "run s.txt", "s.txt:2")
        self.enter(terminal, "print likelihood", "239/2592")

    def test_nor_does_one_of_more_steps_than_undo_keeps(self):
        terminal = self.prompt()
        for steps in range(199, 212):
            self.file("s.txt", "append H\n" * steps + "oops\n")
            self.enter(terminal, "run s.txt", f"s.txt:{steps + 1}")
        self.enter(terminal, "print likelihood", "239/2592")

    def test_ctrl_c_drops_the_line_and_ctrl_d_leaves(self):
        terminal = self.prompt()
        terminal.keys("print 1")
        terminal.wait_for("print 1")
        terminal.keys("C-c")
        terminal.wait_for_prompt()
        self.enter(terminal, "print 40+2", "\n42\n")
        terminal.keys("C-d")
        terminal.wait_for("status 0")

    def test_ctrl_c_stops_training_and_offers_the_last_round(self):
        terminal = self.prompt()
        terminal.type("load casino; sample 300000; randomize; train 1000000")
        terminal.until(lambda s: "training, round" in s and "round 1:" not in s, "progress")
        terminal.keys("C-c")
        self.assertNotIn("Ctrl-C stops", terminal.wait_for("`train keep`"))
        self.enter(terminal, "train keep", "Kept")

    def test_a_long_path_breaks_between_names(self):
        name = "a_state_with_a_long_name"
        terminal = self.prompt()
        terminal.type(f"clear; states {name}; start 1; transition {name}: 1")
        self.enter(terminal, "sample 5; viterbi",
                   f"Best path: {name} {name}\n{name} {name} {name}\n")

    def test_a_long_table_does_not_flood(self):
        self.enter(
            self.prompt(), "load casino; sample 1000000; forward", "999983 rows are left out"
        )

    def test_two_copies_keep_each_others_history(self):
        first, second = self.prompt(), self.prompt()
        self.enter(first, "print 100+11", "\n111\n")
        self.enter(second, "print 200+22", "\n222\n")
        for terminal in (second, first):
            terminal.keys("C-d")
            terminal.wait_for("status 0")
        third = self.prompt()
        third.keys("Up", "Up")
        third.wait_for("print 100+11")

    def test_stored_history_still_opens(self):
        (self.folder / "state" / "hmmlab").mkdir(parents=True)
        self.file("state/hmmlab/history-1", (ROOT / "tests" / "stored" / "history-1").read_bytes())
        terminal = self.prompt()
        terminal.keys("Up", "Up")
        terminal.wait_for("explain α(2,3)")

    def test_an_unsaved_model_survives_any_ending(self):
        for ending, value in (
            (signal.SIGHUP, "1/7"),
            (signal.SIGKILL, "2/7"),
            (signal.SIGTERM, "3/7"),
        ):
            terminal = self.prompt(shell=WITH_PID)
            self.enter(terminal, f"rows partial; start {value} 0 0; print 6*7", "\n42\n")
            os.kill(int(self.read("pid")), ending)
            terminal.wait_for(f"status {128 + ending}")
            self.assertIn(value, self.output("recover; print start(1)"))
        self.assertEqual(len(self.results("recover list")[0]["tables"][0]["rows"]), 3)

    def test_beginning_a_new_model_keeps_the_unsaved_one(self):
        terminal = self.prompt()
        self.enter(terminal, "start 1 0 0; print 6*7", "\n42\n")
        self.enter(terminal, "states Sick Well", "begins a new model")
        self.assertEqual(self.values("recover 2; print start(1)"), [1])

    def test_saving_leaves_nothing_to_recover(self):
        terminal = self.prompt()
        self.enter(terminal, "start 1 0 0; print 6*7", "\n42\n")
        self.enter(terminal, "save m.hmm", "Saved")
        self.assertIn("no unsaved model", self.error("recover"))


class View(Session):
    def test_three_spaces_give_the_likelihood(self):
        terminal = self.view()
        self.assertNotIn("239/2592", terminal.screen())
        terminal.keys("Space", "NPage", "Space")
        terminal.wait_for("239/2592")
        terminal.keys("PPage")
        terminal.until(lambda screen: "239/2592" not in screen, "a step back")
        terminal.keys("q")
        self.assertIn("lesson tour", terminal.wait_for_prompt())

    def test_it_follows_a_resize_made_in_the_view_or_before_it(self):
        terminal = self.view(shell='LINES=24 COLUMNS=80 "$HMMLAB"')
        for width, height in ((1, 1), (120, 40)):
            terminal.tmux("resize-window", "-x", str(width), "-y", str(height))
        terminal.until(lambda screen: "q prompt" in screen.split("\n")[39], "the footer on row 40")
        terminal.keys("q")
        terminal.wait_for_prompt()
        terminal.tmux("resize-window", "-x", "90", "-y", "30")
        terminal.type("step viterbi")
        terminal.until(lambda screen: "q prompt" in screen.split("\n")[29], "the footer on row 30")

    def test_it_plays_by_itself(self):
        terminal = self.view()
        terminal.keys("+", "+", "+")
        terminal.wait_for("P(sequence) =")

    def test_ctrl_c_returns_to_the_prompt(self):
        terminal = self.view()
        terminal.keys("C-c")
        terminal.wait_for_prompt()
        self.enter(terminal, "print 40+2", "\n42\n")

    def test_ctrl_z_in_the_view_and_at_the_prompt(self):
        terminal = self.terminal(shell="PS1='shell> ' sh -i")
        terminal.wait_for_prompt("shell>")
        terminal.type('"$HMMLAB"')
        terminal.wait_for_prompt()
        terminal.type("step forward")
        for resumed in ("q prompt", "hmmlab>"):
            terminal.until(lambda screen, text=resumed: screen.rstrip().endswith(text), resumed)
            terminal.keys("C-z")
            terminal.wait_for_prompt("shell>")
            terminal.type("fg")
            terminal.wait_for_prompt(resumed)
            terminal.keys("q" if resumed == "q prompt" else "C-u")
        self.assertNotIn("q prompt", self.enter(terminal, "print 40+2", "\n42\n"))

    def test_the_terminal_is_restored_after_a_signal(self):
        terminal = self.view(shell=f"stty -g >before; {WITH_PID}; stty -g >after")
        os.kill(int(self.read("pid")), signal.SIGTERM)
        self.assertNotIn("q prompt", terminal.wait_for("status 0"))
        self.assertEqual(self.read("after"), self.read("before"))

    def test_a_hang_up_ends_it_even_if_the_signal_is_ignored(self):
        terminal = self.view(shell=f"trap '' HUP; {WITH_PID}; touch ended; exit")
        terminal.close()
        subprocess.run(
            ["sh", "-c", "until [ -e ended ]; do sleep 0.05; done"],
            cwd=self.folder,
            timeout=60,
            check=True,
        )
        self.assertTrue((self.folder / "ended").exists())

    def test_edits_made_in_the_view_stay(self):
        terminal = self.view()
        terminal.keys("y", "q")
        terminal.wait_for("`undo`")
        self.enter(terminal, "show", "H H T")
        terminal.type("load eisner; step train")
        terminal.wait_for("round 1")
        terminal.keys("r", "k")
        terminal.wait_for("after round 2")
        self.enter(terminal, "print a(C,C)", "0.90403448")

    def test_other_terminals(self):
        for setting in ("TERM=xterm", "TERM=linux", "TERM=vt100", "LC_ALL=C", "NO_COLOR=1"):
            terminal = self.view(shell=f'{setting} "$HMMLAB"')
            terminal.keys("Space", "Space", "Space")
            screen = terminal.wait_for("239/2592")
            self.assertEqual(screen.isascii(), setting[-3:] in ("nux", "100", "L=C"), setting)

    def test_without_a_usable_terminal_it_prints_the_table(self):
        for term in ("dumb", "no-such-terminal"):
            terminal = self.prompt(shell=f'TERM={term} "$HMMLAB"')
            self.enter(terminal, "step forward", "451/5184")
            self.enter(terminal, "step backward", "37/288")

    def test_wide_names_keep_the_boxes_aligned(self):
        terminal = self.view(
            "states 雨 e\u0301té; symbols 傘 x; randomize; observe 傘 x; step forward"
        )
        rows = [
            line for line in terminal.screen().split("\n") if "雨" in line[:4] or "té" in line[:6]
        ]
        self.assertEqual(
            [len(row[: row.index("╎")]) for row in rows][0] + 2,
            [len(row[: row.index("╎")]) for row in rows][1],
        )


class Surroundings(Case):
    def test_a_decimal_comma_locale(self):
        subprocess.run(
            ["localedef", "-i", "de_DE", "-f", "UTF-8", str(self.folder / "de_DE.UTF-8")],
            check=True,
        )
        self.env.update(LOCPATH=str(self.folder), LC_ALL="de_DE.UTF-8")
        self.assertHolds(
            self.output("forward; print ln(0.25)", "boxes"), "0.130218", "≈-1.386294361"
        )

    def test_a_closed_pipe_is_quiet(self):
        done = subprocess.run(
            [
                "sh",
                "-c",
                '"$0" casino -e "set arithmetic float; sample 50000; forward" | head -n 1',
                PROGRAM,
            ],
            capture_output=True,
            text=True,
            env=self.env,
            check=True,
        )
        self.assertEqual((done.stdout.count("\n"), done.stderr), (1, ""))

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "w", encoding="utf-8") as full:
            done = subprocess.run(
                [PROGRAM, "coin", "-e", "forward"],
                stdout=full,
                stderr=subprocess.PIPE,
                text=True,
                env=self.env,
                check=False,
            )
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot write", done.stderr)


main()
