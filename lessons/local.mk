# In the order that `lessons` lists them: the core, and then a line for each track.
# src/tutor/lesson/course.c names the tracks.
LESSONS = \
	lessons/tour.md lessons/chains.md lessons/hidden.md lessons/trellis.md \
	lessons/forward.md lessons/backward.md lessons/posterior.md lessons/viterbi.md \
	lessons/decoding.md lessons/counts.md lessons/baum-welch.md lessons/pitfalls.md \
	lessons/underflow.md lessons/textbooks.md
LESSONS += lessons/tagging.md
LESSONS += lessons/dna.md lessons/cpg.md lessons/profiles.md
LESSONS += lessons/poisson.md lessons/normal.md lessons/how-many-states.md
LESSONS += lessons/filtering.md lessons/particles.md
LESSONS += lessons/absorption.md

# Not a lesson to take: `practice exam` draws on it.
LESSONS += lessons/exam/concepts.md
