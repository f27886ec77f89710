# In the order that `lessons` lists them.
LESSONS = \
	lessons/tour.md lessons/chains.md lessons/hidden.md lessons/trellis.md \
	lessons/forward.md lessons/backward.md lessons/posterior.md lessons/viterbi.md \
	lessons/decoding.md lessons/counts.md lessons/baum-welch.md lessons/pitfalls.md \
	lessons/underflow.md lessons/textbooks.md lessons/tagging.md lessons/dna.md lessons/cpg.md lessons/profiles.md
LESSONS += lessons/filtering.md lessons/particles.md lessons/absorption.md
LESSONS += lessons/exam/concepts.md
