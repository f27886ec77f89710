#include "infer/simd/expected_counts.h"

#include "infer/simd/batches.h"

/* One batch's sums from its plain blocks, or from its extended ones: each part of Sums in turn. */
typedef struct {
    Cells cells;
    void *memory;
} Ledger;

typedef struct {
    const Tiling *tiling;
    size_t emissions, start, end, size; /* where the parts begin; the arcs come first */
    Ledger ledgers[2 * MOST_BATCHES];
    size_t used; /* once the work is done, the ledgers in use are moved to the front */
} Books;

typedef struct {
    const Books *books;
    Ledger *ledgers; /* plain and extended */
} Clerk;

static void count_first_column(const BlockSweep *block_sweep, const Posterior *posterior,
                               const Sums *sums) {
    const Tiling *tiling = block_sweep->tiling;
    tiling->kernels->visit(posterior, 0, sums->start);
    if (!model_first_column_emits(tiling->model))
        return;
    size_t code = (size_t)index_list_at(block_sweep->sequence->symbols, 0) + 1;
    Cells row =
        weights_row(&tiling->emissions, sums->emissions, code, block_sweep->ahead.emission_room);
    tiling->kernels->visit(posterior, 0, row);
    weights_keep_row(&tiling->emissions, sums->emissions, code, row);
}

static void count_block(BlockSweep *block_sweep, const Posterior *posterior, void *data) {
    const Clerk *clerk = data;
    const Books *books = clerk->books;
    const ColumnBlock *block = posterior->alpha;
    Ledger *ledger = &clerk->ledgers[block->is_extended];
    if (!ledger->memory)
        ledger->cells = cells_new(books->size, &ledger->memory);
    Sums sums = {ledger->cells, cells_from(ledger->cells, books->emissions),
                 cells_from(ledger->cells, books->start), cells_from(ledger->cells, books->end)};
    if (block->first == 0)
        count_first_column(block_sweep, posterior, &sums);
    if (block->first + block->steps == block_sweep->steps)
        block_sweep->tiling->kernels->visit(posterior, block->steps, sums.end);
    for (size_t t = 0, steps; t < block->steps; t += steps) {
        steps = MIN(block->steps - t, block_sweep_report_steps(block_sweep));
        if (!block_sweep_report(block_sweep, steps))
            return;
        block_sweep->tiling->kernels->count(posterior, t, t + steps, &sums);
    }
}

static ExtendedDouble count_sequence(BlockSweep *block_sweep, const Sequence *sequence,
                                     G_GNUC_UNUSED size_t index, size_t batch, void *data) {
    Books *books = data;
    return block_sweep_posterior(block_sweep, sequence, count_block,
                                 &(Clerk){books, &books->ledgers[2 * batch]});
}

static ExtendedDouble total_at(const Books *books, size_t position) {
    ExtendedDouble total = {0};
    for (size_t k = 0; k < books->used; k++)
        total = extended_add(total, cells_at(books->ledgers[k].cells, position));
    return total;
}

static void add_extended(Num *sum, ExtendedDouble amount) {
    *sum =
        num_of_extended(num_is_zero(*sum) ? amount : extended_add(num_to_extended(*sum), amount));
}

static ExtendedDouble moves_on(const Books *books, size_t code, size_t slot) {
    const Weights *matrix = &books->tiling->forward.matrix;
    size_t position = weights_position(matrix, code, slot);
    return extended_mul(total_at(books, position), cells_at(matrix->entries, position));
}

/* A folded matrix has a sum for each symbol, and those are the emissions' counts too. */
static ExtendedDouble post_arc(const Books *books, CountSums *count_sums, int from, int to) {
    const Tiling *tiling = books->tiling;
    size_t slot = tiling_slot(tiling, from, to);
    ExtendedDouble moves = moves_on(books, 0, slot);
    if (tiling->forward.emit_at != EMIT_FOLDED)
        return moves;
    int emitter = model_emitter(tiling->model, from, to);
    const Row *symbols = tiling_emissions(tiling, emitter);
    Row *sums =
        tiling->chain_rows ? NULL : count_sums_row(count_sums, (RowId){PART_EMISSION, emitter});
    for (int e = 0; symbols && e < symbols->count; e++) {
        ExtendedDouble amount = moves_on(books, (size_t)symbols->indexes[e] + 1, slot);
        moves = extended_add(moves, amount);
        if (sums)
            add_extended(&sums->values[e], amount);
    }
    return moves;
}

static void post_state(const Books *books, CountSums *count_sums, int state) {
    const Tiling *tiling = books->tiling;
    count_sums_add(count_sums, PART_START, 0, state,
                   num_of_extended(total_at(books, books->start + state)));
    count_sums_add(count_sums, PART_END, 0, state,
                   num_of_extended(total_at(books, books->end + state)));
    Row *moves = count_sums_row(count_sums, (RowId){PART_TRANSITION, state});
    for (int e = 0; e < moves->count; e++)
        moves->values[e] = num_of_extended(post_arc(books, count_sums, state, moves->indexes[e]));
    if (tiling->chain_rows || tiling->model->emits == EMITS_ARC)
        return;
    Row *emitted = count_sums_row(count_sums, (RowId){PART_EMISSION, state});
    for (int e = 0; e < emitted->count; e++) {
        size_t position =
            weights_position(&tiling->emissions, (size_t)emitted->indexes[e] + 1, state);
        add_extended(&emitted->values[e], total_at(books, books->emissions + position));
    }
}

static size_t whole_tiles(size_t count) {
    return (count + TILE - 1) / TILE * TILE;
}

void expect_counts(CountSums *count_sums, CompiledModel *compiled, Sequences sequences,
                   Counts *counts) {
    const Tiling *tiling = compiled_tiling(compiled, true);
    Books books = {.tiling = tiling, .emissions = whole_tiles(tiling->forward.matrix.size)};
    books.start = books.emissions + whole_tiles(tiling->emissions.size);
    books.end = books.start + tiling->stride;
    books.size = books.end + tiling->stride;
    BatchJob job = {"counting", 4, books.size, count_sequence, &books};
    counts->probability = num_of_extended(
        batches_run(tiling, compiled_progress(compiled), sequences, &job, &counts->impossible));
    for (size_t k = 0; k < G_N_ELEMENTS(books.ledgers); k++)
        if (books.ledgers[k].memory)
            books.ledgers[books.used++] = books.ledgers[k];
    for (size_t i = 0;
         i < tiling->states && progress_continue(compiled_progress(compiled), job.task, 1); i++)
        post_state(&books, count_sums, (int)i);
    for (size_t k = 0; k < books.used; k++)
        g_free(books.ledgers[k].memory);
}
