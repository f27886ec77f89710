#include "hmm/fast/expect.h"

#include "hmm/fast/shares.h"

/* One share's sums from its plain blocks, or from its wide ones: each part of Sums in turn. */
typedef struct {
    Cells cells;
    void *memory;
} Ledger;

typedef struct {
    const Tiling *tiling;
    size_t emissions, start, end, size; /* where the parts begin; the arcs come first */
    Ledger ledgers[2 * MOST_SHARES];
    size_t used; /* once the work is done, the ledgers in use are moved to the front */
} Books;

typedef struct {
    const Books *books;
    Ledger *ledgers; /* plain and wide */
} Clerk;

static void count_first_column(const Walk *walk, const Posterior *posterior, const Sums *sums) {
    const Tiling *tiling = walk->tiling;
    tiling->kernels->visit(posterior, 0, sums->start);
    if (!model_first_column_emits(tiling->model))
        return;
    size_t code = (size_t)codes_at(walk->sequence->symbols, 0) + 1;
    Cells row = weights_row(&tiling->emissions, sums->emissions, code, walk->ahead.emission_room);
    tiling->kernels->visit(posterior, 0, row);
    weights_keep_row(&tiling->emissions, sums->emissions, code, row);
}

static void count_block(Walk *walk, const Posterior *posterior, void *data) {
    const Clerk *clerk = data;
    const Books *books = clerk->books;
    const Block *block = posterior->alpha;
    Ledger *ledger = &clerk->ledgers[block->is_wide];
    if (!ledger->memory)
        ledger->cells = cells_new(books->size, &ledger->memory);
    Sums sums = {ledger->cells, cells_from(ledger->cells, books->emissions),
                 cells_from(ledger->cells, books->start), cells_from(ledger->cells, books->end)};
    if (block->first == 0)
        count_first_column(walk, posterior, &sums);
    if (block->first + block->steps == walk->steps)
        walk->tiling->kernels->visit(posterior, block->steps, sums.end);
    for (size_t t = 0, steps; t < block->steps; t += steps) {
        steps = MIN(block->steps - t, walk_stretch(walk));
        if (!walk_report(walk, steps))
            return;
        walk->tiling->kernels->count(posterior, t, t + steps, &sums);
    }
}

static Wide count_sequence(Walk *walk, const Sequence *sequence, G_GNUC_UNUSED size_t index,
                           size_t share, void *data) {
    Books *books = data;
    return walk_posterior(walk, sequence, count_block, &(Clerk){books, &books->ledgers[2 * share]});
}

static Wide total_at(const Books *books, size_t position) {
    Wide total = {0};
    for (size_t k = 0; k < books->used; k++)
        total = wide_add(total, cells_at(books->ledgers[k].cells, position));
    return total;
}

static void add_wide(Num *sum, Wide amount) {
    *sum = num_of_wide(num_is_zero(*sum) ? amount : wide_add(num_to_wide(*sum), amount));
}

static Wide moves_on(const Books *books, size_t code, size_t slot) {
    const Weights *matrix = &books->tiling->forward.matrix;
    size_t position = weights_position(matrix, code, slot);
    return wide_mul(total_at(books, position), cells_at(matrix->entries, position));
}

/* A folded matrix has a sum for each symbol, and those are the emissions' counts too. */
static Wide post_arc(const Books *books, Tally *tally, int from, int to) {
    const Tiling *tiling = books->tiling;
    size_t slot = tiling_slot(tiling, from, to);
    Wide moves = moves_on(books, 0, slot);
    if (tiling->forward.emit_at != EMIT_FOLDED)
        return moves;
    int emitter = model_emitter(tiling->model, from, to);
    const Row *symbols = tiling_emissions(tiling, emitter);
    Row *sums = tiling->chain_rows ? NULL : tally_row(tally, (RowId){PART_EMISSION, emitter});
    for (int e = 0; symbols && e < symbols->count; e++) {
        Wide amount = moves_on(books, (size_t)symbols->indexes[e] + 1, slot);
        moves = wide_add(moves, amount);
        if (sums)
            add_wide(&sums->values[e], amount);
    }
    return moves;
}

static void post_state(const Books *books, Tally *tally, int state) {
    const Tiling *tiling = books->tiling;
    tally_add(tally, PART_START, 0, state, num_of_wide(total_at(books, books->start + state)));
    tally_add(tally, PART_END, 0, state, num_of_wide(total_at(books, books->end + state)));
    Row *moves = tally_row(tally, (RowId){PART_TRANSITION, state});
    for (int e = 0; e < moves->count; e++)
        moves->values[e] = num_of_wide(post_arc(books, tally, state, moves->indexes[e]));
    if (tiling->chain_rows || tiling->model->emits == EMITS_ARC)
        return;
    Row *emitted = tally_row(tally, (RowId){PART_EMISSION, state});
    for (int e = 0; e < emitted->count; e++) {
        size_t position =
            weights_position(&tiling->emissions, (size_t)emitted->indexes[e] + 1, state);
        add_wide(&emitted->values[e], total_at(books, books->emissions + position));
    }
}

static size_t whole_tiles(size_t count) {
    return (count + TILE - 1) / TILE * TILE;
}

void expect_counts(Tally *tally, Engine *engine, Sequences sequences, Counts *counts) {
    const Tiling *tiling = engine_tiling(engine, true);
    Books books = {.tiling = tiling, .emissions = whole_tiles(tiling->forward.matrix.size)};
    books.start = books.emissions + whole_tiles(tiling->emissions.size);
    books.end = books.start + tiling->stride;
    books.size = books.end + tiling->stride;
    SharedJob job = {"counting", 4, books.size, count_sequence, &books};
    counts->probability =
        num_of_wide(shares_run(tiling, engine_watch(engine), sequences, &job, &counts->impossible));
    for (size_t k = 0; k < G_N_ELEMENTS(books.ledgers); k++)
        if (books.ledgers[k].memory)
            books.ledgers[books.used++] = books.ledgers[k];
    for (size_t i = 0; i < tiling->states && watch_continue(engine_watch(engine), job.task, 1); i++)
        post_state(&books, tally, (int)i);
    for (size_t k = 0; k < books.used; k++)
        g_free(books.ledgers[k].memory);
}
