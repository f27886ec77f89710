"""Pastes, signals and pipes around the prompt and the view, in a real terminal."""
import os
import signal
import time

from harness import Case, main

WITH_PID = "sh -c 'echo $$ >pid; exec \"$HMMLAB\"'"


class Modes(Case):
    def prompt(self, shell='"$HMMLAB"'):
        terminal = self.terminal(shell=shell)
        terminal.wait_for_prompt()
        return terminal

    def view(self, *shell, command="step forward"):
        terminal = self.prompt(*shell)
        terminal.type(command)
        terminal.wait_for("q prompt")
        return terminal

    def paste(self, terminal, text):
        terminal.tmux("load-buffer", self.file("pasted", text))
        terminal.tmux("paste-buffer", "-p")

    def test_a_path_of_long_names_is_not_broken_inside_one(self):
        for command in ("sample 30", "sample 14; compare", "sample 10; paths 1"):
            terminal = self.prompt()
            terminal.type("clear; states Overcast; symbols x; start 1; transition Overcast: 1")
            terminal.type("emission Overcast: 1; " + command + "; print 6 * 7")
            shown = terminal.wait_for("42\n")
            self.assertIn("Overcast Overcast", shown)
            self.assertNotRegex(shown, r"(?m)\b(O|Ov|Ove|Over|Overc|Overca|Overcas)$")

    def test_a_paste_is_neither_keys_nor_commands(self):
        for command in ("step forward", "step train"):
            terminal = self.view(command=command)
            self.paste(terminal, "yq\nsave pasted.hmm\n" + "sequence été\n" * 2000)
            terminal.keys("?")
            terminal.wait_for("any key goes back")
            terminal.keys("Space", "q")
            self.assertNotIn("undo", terminal.wait_for_prompt())
            self.assertFalse((self.folder / "pasted.hmm").exists())

    def test_a_paste_into_a_field_is_text_and_waits_for_enter(self):
        terminal = self.view()
        terminal.keys("z")
        self.paste(terminal, "q×m\tf\n")
        terminal.wait_for("q×m f")
        terminal.keys("C-u")
        self.paste(terminal, " 1/7\n")
        self.assertNotIn("Not 1/7", terminal.wait_for("1/7"))
        terminal.keys("Enter")
        terminal.wait_for("Not 1/7")

    def test_pastes_are_marked_only_while_the_view_is_shown(self):
        terminal = self.terminal(shell="PS1='shell> ' sh -i")
        terminal.wait_for_prompt("shell>")
        terminal.type('"$HMMLAB" coin -e "step forward"')
        for key, then in (("C-z", "fg"), ("q", "")):
            terminal.wait_for_prompt("q prompt")
            self.paste(terminal, "q")
            terminal.keys("?")
            terminal.wait_for("any key goes back")
            terminal.keys("Space")
            terminal.wait_for_prompt("q prompt")
            terminal.keys(key)
            terminal.wait_for_prompt("shell>")
            self.paste(terminal, f"echo $((6*7)){key}\n")
            terminal.wait_for(f"42{key}")
            terminal.type(then)

    def test_a_fatal_signal_leaves_the_terminal_as_it_was(self):
        shell = (f"trap : QUIT; ulimit -c 0; stty -g >before; {WITH_PID}; echo ended $?;"
                 " stty -g >after; echo reading; head -n 1 >line")
        for start in (self.view, self.prompt):
            for number in (signal.SIGQUIT, signal.SIGUSR1, signal.SIGILL, signal.SIGPIPE):
                with self.subTest(start=start.__name__, signal=number):
                    terminal = start(shell)
                    if number == signal.SIGQUIT:
                        terminal.keys("C-\\")
                    else:
                        os.kill(int(self.read("pid")), number)
                    self.assertIn(f"ended {128 + number}", terminal.wait_for("reading"))
                    self.paste(terminal, "plain\n")
                    terminal.wait_for("status 0")
                    self.assertEqual(self.read("line"), "plain\n")
                    self.assertEqual(self.read("after"), self.read("before"))
                    flags = "#{alternate_on} #{cursor_flag} #{keypad_cursor_flag}"
                    self.assertEqual(terminal.tmux("display-message", "-p", flags), "0 1 0\n")

    def test_a_keyboard_gets_the_prompt_when_results_go_to_a_pipe(self):
        for errors in ("", "2>&1"):
            terminal = self.terminal(shell=f'"$HMMLAB" casino {errors} | tee log')
            terminal.wait_for("hmmlab>")
            terminal.type("forwrad")
            terminal.wait_for("error:")
            terminal.type("print 40+2")
            terminal.wait_for("42\n")
            terminal.type("quit")
            terminal.wait_for("status 0")
            self.assertIn("\n42\n", self.read("log"))
            self.assertNotRegex(self.read("log"), "hmmlab>|\033")

    def test_a_resize_after_a_view_does_not_break_off_a_read(self):
        os.mkfifo(self.folder / "fifo")
        terminal = self.terminal("coin", "-e", "step forward; run fifo")
        terminal.wait_for("q prompt")
        terminal.keys("q")
        with open(self.folder / "fifo", "w", encoding="utf-8") as fifo:
            for width in range(81, 86):
                terminal.tmux("resize-window", "-x", str(width))
                time.sleep(0.1)
            fifo.write("print 40+2\n")
        self.assertHolds(terminal.wait_for("status"), "42\n", "status 0")


if __name__ == "__main__":
    main()
