"""The tutor reads what a student has typed: working, paraphrases and questions."""
from harness import Case, main

ICE_CREAM = "load ice-cream\nobserve 1 3 1\n"


class Asking(Case):
    def take(self, answer, *lines, model=ICE_CREAM):
        """The output after a lesson's one question."""
        self.file("q.md", f"# Q\n\n```setup\n{model}```\n\n> What is it?\n>\n"
                          f"> - Answer: `{answer}`\n> - Hint: Look up.\n")
        return self.output("\n".join(["lesson q.md restart", *lines])).split("command.)\n", 1)[1]


class Working(Asking):
    def test_one_wrong_number_is_named_with_no_questions(self):
        """α₂(H) is 0.16 · 0.6 · 0.4 + 0.1 · 0.5 · 0.4."""
        for working, slip in [("0.16*0.6*0.4 + 0.1*0.7*0.4", "0.7 in the place of a(C,H)"),
                              ("0.61×0.6×0.4 + 0.1×0.5×0.4 = 0.1664", "0.61 in the place of α₁(H)"),
                              ("0.4*(0.5*0.1 + 0.9*0.16)", "0.9 in the place of a(H,H)"),
                              ("4/25*3/5*2/5 + 1/10*1/2*2/7", "2/7 in the place of b(H,3)")]:
            text = self.take("alpha(2,H)", working)
            self.assertIn(slip, text)
            self.assertNotIn("What did you", text)

    def test_a_move_read_backwards_is_pointed_out(self):
        text = self.take("alpha(1,C) * a(C,H) * b(H,3)", "0.1*0.4*0.4")
        self.assertHolds(text, "in the place of a(C,H)", "0.4 is the chance of moving the other")

    def test_a_wrong_number_that_is_there_twice_is_placed(self):
        self.assertIn("in number 5 of your working: you have 0.4",
                      self.take("alpha(2,H)", "0.16*0.6*0.4 + 0.1*0.4*0.4"))

    def test_words_may_lead_up_to_the_number(self):
        for answer in ("the same, 0.0584", "still 0.0584", "my answer: 0.0584"):
            self.assertIn("Right", self.take("alpha(2,H)", answer))

    def test_the_only_part_of_a_working_is_not_asked_for_twice(self):
        text = self.take("beta(T,C)", "0.37", "0.1", model="load eisner\n")
        self.assertHolds(text, "What did you use for end(C)?", "Right")
        self.assertNotIn("That is right", text)

    def test_arithmetic_may_be_in_words(self):
        for answer, words in [("alpha(1,H)", "0.8 times 0.2"), ("10000", "ten thousand"),
                              ("200000", "two hundred thousand"), ("5", "5x"),
                              ("alpha(2,H)", "0.0384 plus 0.02"), ("2/3", "1/2 divided by 3/4")]:
            self.assertIn("Right", self.take(answer, words), words)

    def test_one_lacking_number_is_not_blamed_for_several(self):
        self.assertIn("lacks a(C,H).", self.take("alpha(2,H)", "0.16*0.6*0.4 + 0.1 + 0.4"))
        text = self.take("alpha(2,H)", "0.0384 + 0.1 + 0.0384", "0.0384", "I didn't use it")
        self.assertHolds(text, "What did you get", "no term may be dropped")
        self.assertNotIn("lacks", text)

    def test_a_part_that_is_in_two_places_is_asked_for_once(self):
        text = self.take("start(H) / (start(H) + b(C,3))", "0.37", "0.8", "0.73")
        self.assertEqual(text.count("for start(H)?"), 1)
        self.assertIn("for b(C,3)?", text)

    def test_misconceptions_are_named(self):
        for answer, wrong, name in [("joint(H,C,H)", "0.2*0.1*0.2", "only the emissions"),
                                    ("possible_paths", "9", "the wrong way round"),
                                    ("possible_paths", "6", "count the cells"),
                                    ("duration(H)", "1.5", "the first step"),
                                    ("stationary(H)", "(0.6+0.5)/2", "average the chances"),
                                    ("likelihood", "beta(1,H) + beta(1,C)", "column of β")]:
            self.assertIn(name, self.take(answer, wrong), answer)

    def test_two_wrong_numbers_are_asked_about(self):
        self.assertIn("What did you get", self.take("alpha(2,H)", "0.16*0.7*0.4 + 0.1*0.9*0.4"))

    def test_a_new_try_is_not_taken_for_a_part(self):
        text = self.take("alpha(2,H)", "0.07", "0.16*0.6 + 0.1*0.5")
        self.assertIn("leave out the emission", text)
        self.assertNotIn("The slip is in there", text)
        self.assertIn("The slip is in there", self.take("alpha(2,H)", "0.07", "0.16*0.7*0.4"))

    def test_products_and_brackets_as_on_paper(self):
        for working in ("0.16(0.6)(0.4) + 0.1(0.5)(0.4)", "[0.16*0.6 + 0.1*0.5] * 0.4",
                        "0.4[0.16(0.6) + 0.1(0.5)]", "(0.096 + 0.05)0.4"):
            self.assertIn("Right.", self.take("alpha(2,H)", working), working)
        self.assertIn("leave out the emission", self.take("alpha(2,H)", "0.16(0.6) + 0.1(0.5)"))

    def test_a_product_may_stand_under_a_fraction_bar(self):
        self.assertIn("Right.", self.output("check alpha(1,2) = (1)(1)/(3)(4)", "coin"))
        self.assertIn("Right.", self.output("check alpha(1,2) = (1)/(3)(1/4)", "coin"))

    def test_right_working_with_a_wrong_result(self):
        for result in ("0.022768", "0.032678"):
            text = self.take("likelihood", f"0.008148 + 0.01453 = {result}")
            self.assertIn("slip is in the arithmetic", text)
        text = self.take("likelihood", "0.008148 * 0.01453 = 0.032678")
        self.assertNotIn("working is right", text)

    def test_a_rounded_new_try_is_not_taken_for_a_part(self):
        text = self.take("alpha(2,H) / (alpha(2,H) + alpha(2,C))", "0.5", "0.0584/0.07")
        self.assertIn("What did you", text)
        self.assertNotIn("The slip is in there", text)
        self.assertIn("method is right", text)

    def test_with_nothing_to_ask_about_the_working_itself_is_read(self):
        self.file("q.md", f"# Q\n\n```setup\n{ICE_CREAM}```\n\n> α₁ is 0.16 and 0.1. Their sum?\n"
                          ">\n> - Answer: `alpha(1,H) + alpha(1,C)`\n")
        for line, said in [("0.37", "Type your working"), ("0.16 - 0.1", "the right numbers"),
                           ("0.16 + 0.1 + 0.3", "has 0.3, which is not needed"),
                           ("0.16 * 0.16", "in the place of|lacks α₁.C.")]:
            self.assertRegex(self.output(f"lesson q.md restart\n{line}"), said)

    def test_a_name_that_books_lack_is_explained_when_it_is_asked_for(self):
        text = self.take("moves(H,C) / visits(H)", "0.9")
        self.assertIn("Here moves(i,j) is the expected number of moves", text)

    def test_an_entry_that_stands_in_two_places_is_blamed_on_neither(self):
        """0.4 is both b(H,3) and b(C,2)."""
        text = self.take("b(C,3)", "0.4")
        self.assertIn("the row and the column. You need the chance that C emits 3", text)

    def test_a_fraction_after_a_division_sign_is_one_number(self):
        """0.16 ÷ 0.26 is 8/13."""
        for line in ("4/25 ÷ 13/50", "4/5*1/5 / 13/50", "4/25/13/50"):
            self.assertIn("Right.", self.take("filter(1,H)", line), line)

    def test_rounded_working_is_followed_however_it_is_written(self):
        for line in ("0.5*(0.0234+0.0057)", "0.5(0.0234+0.0057)", "0.5[0.0234+0.0057]"):
            self.assertIn("method is right", self.take("alpha(3,C)", line), line)

    def test_the_working_counts_for_more_than_a_mistake_with_the_same_value(self):
        """Without the start, the product is 0.016 too."""
        text = self.take("joint(H,C,H)", "0.8*0.4*0.5*0.5*0.5*0.4", model="load ice-cream\n")
        self.assertIn("0.5 in the place of a(H,C)", text)

    def test_a_misplaced_decimal_point(self):
        self.assertIn("decimal point", self.take("alpha(2,H)", "0.00584"))

    def test_a_prediction_with_the_matrix_transposed(self):
        """From 0.8 and 0.2, the row of H gives 0.56 where its column gives 0.58."""
        self.assertIn("transposed", self.take("start(H) * a(H,H) + start(C) * a(C,H)", "0.56"))

    def test_a_constant_is_not_said_to_be_right_unasked(self):
        text = self.take("alpha(1,H) + 3", "1.16", "0.16")
        self.assertIn("the rest of this step: 0.16 + 3", text)

    def test_the_right_numbers_grouped_wrongly_are_not_asked_about(self):
        text = self.take("alpha(2,H)", "(0.16*0.6 + 0.02)*0.4")
        self.assertHolds(text, "how you put them together", "α₁(C) · a(C,H) · b(H,3)")
        self.assertNotIn("What did you", text)

    def test_a_factor_too_many_is_not_called_bad_arithmetic(self):
        product = "start(H) * b(H,1) + start(C) * b(C,1)"
        text = self.take(product, "0.8*0.2*0.7 + 0.2*0.5")
        self.assertHolds(text, "has 0.7, which is not needed", "start(H) · b(H,1)")
        self.assertNotIn("What did you", text)
        self.assertIn("Unless you had one more", self.take(product, "0.212", "0.16", "0.1"))

    def test_a_posterior_path_with_every_state_swapped(self):
        """Stamp's tutorial gives C H C H."""
        rings = "load tree-rings\n"
        self.assertIn("In every column", self.take("posterior_path", "H C H C", model=rings))
        self.assertIn("At t = 2,", self.take("posterior_path", "C H H C", model=rings))

    def test_a_term_left_out_of_a_divisor(self):
        text = self.take("alpha(1,H) / (alpha(1,H) + alpha(1,C))", "8/5")
        self.assertIn("drop a term of the divisor, α₁(H)", text)

    def test_a_factor_of_a_tenth_is_told_from_a_decimal_point(self):
        """The second term is 0.1 · 0.5."""
        answer = "a(H,H) * a(H,C) + b(C,3) * a(C,C)"
        self.assertIn("decimal point", self.take(answer, "0.77", "0.24", "0.5", "0.1"))
        self.assertIn("b(C,3)", self.take(answer, "0.77", "0.24", "0.5", "none").split("?")[-2])

    def test_missing_brackets_are_pointed_out(self):
        self.assertIn("method is right, but a sum needs brackets",
                      self.take("filter(1,H)", "0.16/0.16+0.1"))
        self.assertIn("a factor to only one term", self.take("alpha(2,H)", "0.16*0.6+0.1*0.5*0.4"))

    def test_a_percentage_without_its_sign(self):
        self.assertIn("Nearly. If that is a percentage", self.take("a(H,C) * a(H,H)", "24"))

    def test_a_value_for_a_back_pointer(self):
        self.assertIn("A back-pointer is a state", self.take("psi(2,H)", "0.0384"))

    def test_arcs_without_their_cells(self):
        """0.6 · 0.4 + 0.5 · 0.4."""
        self.assertIn("leave out the cell of each term", self.take("alpha(2,H)", "0.44"))

    def test_factors_added_without_the_1(self):
        text = self.take("start(sunny) * a(sunny,sunny) * a(sunny,rain)", "0.8 + 0.1",
                         model="load weather\n")
        self.assertIn("add the factors", text)


class Words(Asking):
    def test_a_question_gets_help_at_a_question(self):
        self.assertIn("The forward algorithm", self.take("a(H,C)", "what is alpha?"))
        self.assertIn("symbols that they emit", self.take("a(H,C)", "what does emit mean?"))
        self.assertIn("The forward algorithm", self.take("alpha(2,H)", "0.07", "what is alpha?"))
        self.assertIn("lesson tour", self.output("how do I start?"))

    def test_being_stuck_gets_a_hint(self):
        for line in ("I don't know", "idk", "no idea!", "what do I do now?"):
            self.assertIn("Look up.", self.take("a(H,C)", line), line)
        self.assertIn("no hints", self.script("practice exam seed 1\nI dont know").stderr)

    def test_a_ratio_in_words(self):
        for line in ("2 out of 5", "2 in 5"):
            self.assertIn("Right.", self.take("a(H,C)", line))

    def test_a_choice_by_some_of_its_words(self):
        self.file("q.md", "# Q\n\n> Which?\n>\n> - [ ] No, it is not much less.\n"
                          "> - [x] No, it is just the same.\n")
        for line in ("it's the same", "no, the same", "b) No, it is just the same."):
            self.assertIn("Right.", self.output(f"lesson q.md restart\n{line}"), line)
        self.assertIn("a letter", self.error("lesson q.md restart\nit is less"))

    def test_numbers_in_words(self):
        for answer, line in [("2^3", "eight"), ("2^3", "Eight paths"), ("2^3", "about 8"),
                             ("2 * 30", "sixty"), ("2^6", "Sixty-four"),
                             ("1 - 1", "zero"), ("1 - 1", "impossible"),
                             ("a(C,C)", "a half"), ("a(H,C)", "two-fifths"),
                             ("a(H,C)", "two in five")]:
            self.assertIn("Right.", self.take(answer, line), line)
        self.assertIn("Not right.", self.take("a(H,C)", "three fifths"))

    def test_a_choice_by_its_number_however_it_is_written(self):
        self.file("q.md", "# Q\n\n> Which?\n>\n> - [ ] Exactly 0.\n> - [x] One day.\n")
        for line, verdict in [("1 day", "Right."), ("1", "Right."), ("zero", "Not right.")]:
            self.assertIn(verdict, self.output(f"lesson q.md restart\n{line}"), line)

    def test_a_paraphrase_is_pointed_to_a_choice_but_not_marked(self):
        self.file("q.md", "# Q\n\n> Which?\n>\n> - [ ] Some are dropped.\n"
                          "> - [x] Paths are added first.\n")
        self.assertIn("nearest to b", self.error("lesson q.md restart\nby adding paths early"))

    def test_a_choice_in_everyday_words(self):
        self.file("q.md", "# Q\n\n> Which column is it?\n>\n> - [ ] Yes, only in case of a tie.\n"
                          "> - [x] The last is likelier, ≈0.1818 for γ₁(H); you cannot tell.\n")
        for line in ("I think b", "the last one", "can't tell",
                     "the last column", "last is more likely", "0.18",
                     "gamma1(H)"):
            self.assertIn("Right.", self.output(f"lesson q.md restart\n{line}"), line)
        for line in ("y", "tie", "ties"):
            self.assertIn("Not right.", self.output(f"lesson q.md restart\n{line}"), line)
        for line in ("you can tell", "not the last", "it", "column"):
            self.assertIn("a letter", self.error(f"lesson q.md restart\n{line}"), line)

    def test_a_choice_may_begin_like_a_command(self):
        self.file("q.md", f"# Q\n\n```setup\n{ICE_CREAM}```\n\n> Which?\n>\n> - [ ] Decoding.\n"
                          "> - [x] Evaluation, by the forward algorithm.\n")
        self.assertIn("Right.", self.output("lesson q.md restart\nforward algorithm"))
        done = self.script("lesson q.md restart\nforward")
        self.assertHolds(done.stdout + done.stderr, "P(sequence) =", "taken as a command")

    def test_at_the_prompt_unknown_words_for_a_choice_are_no_error(self):
        self.file("q.md", "# Q\n\n> Which?\n>\n> - [ ] This.\n> - [x] That.\n")
        terminal = self.terminal()
        terminal.wait_for_prompt()
        terminal.type("lesson q.md")
        terminal.wait_for("Which?")
        terminal.type("neither")
        self.assertNotIn("error", terminal.wait_for("I cannot tell which you mean"))

    def test_a_number_among_words(self):
        for line in ("0.4 for both", "it is 0.4", "0.4, I think"):
            self.assertIn("Right.", self.take("a(H,C)", line), line)
        for line in ("not 0.4", "less than 0.4", "twice 0.4"):
            self.assertIn("not a number", self.error(ICE_CREAM + f"check a(H,C) = {line}"))

    def test_a_state_by_the_word_that_the_model_gives_it(self):
        """The best path for 1 3 1 is H H C."""
        self.assertIn("Right.", self.take("best_path", "Hot, hot and then cold"))
        self.assertIn("Not right.", self.take("best_path", "cold hot cold"))

    def test_a_word_that_is_no_state_is_quoted_whole(self):
        self.assertIn("'Hut' is not a state", self.error(ICE_CREAM + "check psi(2,H) = Hut"))
        self.assertIn("'X' is not a state", self.error(ICE_CREAM + "check best_path = HHX"))

    def test_exam_leads_to_the_exam(self):
        self.assertIn("`practice exam`", self.error("exam"))
        self.assertIn("`help practice exam`", self.error("help exam"))


class Exams(Case):
    def test_blanks_are_not_handed_in_by_one_word(self):
        terminal = self.terminal()
        terminal.wait_for_prompt()
        for line, text in [("practice exam chains easy seed 1", "exam 1/"),
                           ("finish", "You have not answered"), ("finish", "Your exam: 0 of")]:
            terminal.type(line)
            terminal.wait_for(text)

    def test_progress_does_not_speak_of_again_for_a_lesson_never_taken(self):
        text = self.output("practice exam chains seed 1\nfinish\nprogress")
        self.assertIn("Next: `lesson chains`, and then `practice chains`", text)
        self.assertNotIn("finish it", text)


class Screens(Asking):
    def test_a_lessons_model_has_the_rows_of_actions(self):
        text = self.output("lesson actions\n\n")
        self.assertRegex(text, r"closed on push +0.8 +0.2\n")
        self.assertIn("Actions: wait push", text)

    def test_a_lessons_view_promises_to_keep_no_change(self):
        self.file("q.md", f"# Q\n\n```setup\n{ICE_CREAM}```\n\n"
                          "```try\nstep forward\n```\n\nNext.\n")
        terminal = self.terminal()
        terminal.wait_for_prompt()
        terminal.type("lesson q.md")
        terminal.wait_for("just press Enter")
        terminal.type("")
        terminal.wait_for("q prompt")
        terminal.keys("y", "q")
        self.assertNotIn("stay", terminal.wait_for("Next."))

    def test_a_quiz_forgets_mere_words_and_says_that_the_last_answer_is_right(self):
        terminal = self.terminal("ice-cream", "-e", "observe 1; step forward quiz")
        terminal.wait_for("Esc ends the quiz")
        for line, reply in [("what", "cannot read"), ("0.16", "Right:"),
                            ("0.1", "Right. You got 2 of 2")]:
            terminal.type(line)
            terminal.wait_for(reply)

    def test_a_long_posterior_is_worked_from_normalized_columns(self):
        """In 1900, α̂(1) is 0.07291 ÷ (0.07291 + 0.0002396), as both states start with 1/2."""
        terminal = self.terminal("earthquakes", "-e", "step posterior")
        screen = terminal.wait_for("its sum over the states")
        self.assertIn("0.9967 ·", screen)
        self.assertNotRegex(screen, r"e-\d\d")
        terminal.keys("x")
        self.assertNotRegex(terminal.wait_for("its sum over the arcs"), r"e-\d\d")

    def test_so_is_a_long_posterior_of_symbols(self):
        terminal = self.terminal("casino", "-e", "step posterior")
        self.assertNotRegex(terminal.wait_for("its sum over the states"), r"e-\d\d")


if __name__ == "__main__":
    main()
