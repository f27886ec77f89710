#include "format/import/inflow.h"

#include "base/files.h"
#include "format/import/gzip.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

/* A chunk is large enough that malloc gives it back to the system, so what was kept of a pipe
 * shrinks as the data made from it grows. */
enum { CHUNK_BYTES = 1 << 25 };

struct Inflow {
    FILE *stream;
    const char *name;
    Watch *watch;
    off_t start;
    guint64 size, taken, produced; /* of the file, if known; from it; after inflating */
    guint64 claimed;               /* the inflated size, by the file's own account */
    Gzip *gzip;                    /* NULL for a plain file */
    bool restarted, drained;
    GQueue kept;        /* GStrings, as a pipe gave them */
    size_t first_given; /* again, from the first of them */
    Input input;        /* what is left in `raw` */
    guint8 raw[INFLOW_BLOCK_BYTES];
};

static bool fail_to_read(const Inflow *inflow, GError **error) {
    return FAIL(error, "cannot read %s: %s", inflow->name, g_strerror(errno));
}

static void chunk_free(gpointer chunk) {
    g_string_free(chunk, TRUE);
}

static void keep(Inflow *inflow) {
    GString *last = g_queue_peek_tail(&inflow->kept);
    if (!last || last->len + inflow->input.length >= CHUNK_BYTES)
        g_queue_push_tail(&inflow->kept, last = g_string_sized_new(last ? CHUNK_BYTES - 1 : 0));
    g_string_append_len(last, (char *)inflow->raw, (gssize)inflow->input.length);
}

static size_t fill_from_kept(Inflow *inflow) {
    const GString *first = g_queue_peek_head(&inflow->kept);
    size_t count = MIN(first->len - inflow->first_given, sizeof inflow->raw);
    memcpy(inflow->raw, first->str + inflow->first_given, count);
    inflow->first_given += count;
    if (inflow->first_given == first->len) {
        chunk_free(g_queue_pop_head(&inflow->kept));
        inflow->first_given = 0;
    }
    return count;
}

static size_t fill(Inflow *inflow) {
    if (inflow->restarted && inflow->kept.length)
        return fill_from_kept(inflow);
    return feof(inflow->stream) ? 0 : fread(inflow->raw, 1, sizeof inflow->raw, inflow->stream);
}

static bool fetch(Inflow *inflow, GError **error) {
    if (inflow->input.length)
        return true;
    inflow->input = (Input){inflow->raw, fill(inflow)};
    inflow->taken += inflow->input.length;
    /* Where the size is not known, the bar creeps. */
    guint64 whole = inflow->size ? inflow->size : inflow->taken + 100000000;
    if (!watch_continue(inflow->watch, "reading", (double)inflow->taken / (double)whole))
        return FAIL(error, "interrupted");
    if (ferror(inflow->stream))
        return fail_to_read(inflow, error);
    if (!inflow->size && !inflow->restarted && inflow->input.length)
        keep(inflow);
    return file_check_size(inflow->name, inflow->taken, error);
}

Inflow *inflow_new(FILE *stream, const char *name, Watch *watch, GError **error) {
    g_autoptr(Inflow) inflow = g_new0(Inflow, 1);
    inflow->stream = stream;
    inflow->name = name;
    inflow->watch = watch;
    inflow->start = ftello(stream);
    GStatBuf status;
    if (fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode))
        inflow->size = (guint64)status.st_size;
    if (!file_check_size(name, inflow->size, error) || !fetch(inflow, error))
        return NULL;
    if (inflow->input.length >= 4 && memcmp(inflow->raw, "PK\3\4", 4) == 0)
        return FAIL_NULL(error, "%s is a workbook or a zip archive; save its table as CSV", name);
    if (gzip_begins(inflow->input))
        inflow->gzip = gzip_new();
    if (inflow->gzip && inflow->size)
        inflow->claimed = gzip_claimed_size(fileno(stream), (off_t)inflow->size);
    return g_steal_pointer(&inflow);
}

void inflow_free(Inflow *inflow) {
    if (!inflow)
        return;
    gzip_free(inflow->gzip);
    g_queue_clear_full(&inflow->kept, chunk_free);
    g_free(inflow);
}

/* The inflated size, to judge by a fair sample of the file; 0 until there has been one. */
static guint64 projected_size(const Inflow *inflow) {
    guint64 used = inflow->taken - inflow->input.length;
    return used > inflow->size / 8 ? inflow->produced * inflow->size / used : 0;
}

bool inflow_next(Inflow *inflow, GString *bytes, GError **error) {
    if (!fetch(inflow, error))
        return false;
    size_t before = bytes->len;
    inflow->drained = !inflow->input.length && (!inflow->gzip || gzip_may_end(inflow->gzip));
    if (!inflow->gzip) {
        g_string_append_len(bytes, (char *)inflow->input.bytes, (gssize)inflow->input.length);
        inflow->input.length = 0;
    } else if (!inflow->drained &&
               !gzip_inflate(inflow->gzip, &inflow->input, bytes, INFLOW_BLOCK_BYTES)) {
        return FAIL(error, "%s is gzipped, but damaged or cut short", inflow->name);
    }
    inflow->produced += bytes->len - before;
    /* A file that was cut short ends in any four bytes, so a sample must bear its claim out. */
    guint64 borne_out = MIN(inflow->claimed, projected_size(inflow));
    return file_check_size(inflow->name, MAX(inflow->produced, borne_out), error);
}

bool inflow_ended(const Inflow *inflow) {
    return inflow->drained;
}

bool inflow_may_exceed(const Inflow *inflow, guint64 bytes) {
    if (!inflow->gzip)
        return !inflow->size || inflow->size > bytes;
    /* Files joined by `cat` claim only the size of the last. */
    guint64 projected = projected_size(inflow);
    return !projected || projected > inflow->claimed + inflow->claimed / 4 ||
           inflow->claimed > bytes;
}

bool inflow_restart(Inflow *inflow, GError **error) {
    if (inflow->size && fseeko(inflow->stream, inflow->start, SEEK_SET) != 0)
        return fail_to_read(inflow, error);
    if (!inflow->size && inflow->drained)
        inflow->size = inflow->taken;
    if (inflow->gzip)
        gzip_restart(inflow->gzip);
    inflow->taken = inflow->produced = inflow->input.length = 0;
    inflow->restarted = true;
    inflow->drained = false;
    return true;
}
