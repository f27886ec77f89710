#include "workspace/accuracy.h"

static void count_hit(HitCount *hits, bool right) {
    hits->right += right;
    hits->of++;
}

Accuracy decoding_accuracy(const Decoding *decoding) {
    const Model *model = decoding->model;
    Accuracy accuracy = {0};
    for (size_t s = 0; s < decoding->sequences.count; s++) {
        const Sequence *sequence = decoding->sequences.at[s];
        if (true_tag(sequence, model, 0) == TAG_NONE)
            continue;
        bool all_right = true;
        for (size_t t = 0; t < sequence_length(sequence); t++) {
            bool right = decoded_tag(decoding, s, t) == true_tag(sequence, model, t);
            all_right &= right;
            count_hit(&accuracy.symbols, right);
            if (model->unknown >= 0 && index_list_at(sequence->symbols, t) == model->unknown)
                count_hit(&accuracy.unknown, right);
        }
        count_hit(&accuracy.sequences, all_right);
    }
    return accuracy;
}
