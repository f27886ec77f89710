#include "format/import/inflow.h"

#include "base/files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

/* A chunk is large enough that malloc gives it back to the system, so the text that was read
 * ahead shrinks as the data made from it grows. */
enum { CHUNK_BYTES = 1 << 25, GZIP_ONLY = 16 + MAX_WBITS };

struct Inflow {
    FILE *stream;
    const char *name;
    Watch *watch;
    guint64 size, taken, produced; /* of the file, if known; from it; after inflating */
    guint64 claimed;               /* the inflated size, by the file's own account */
    z_stream input;                /* its next_in and avail_in serve plain files too */
    bool gzipped, inside_member, drained;
    GQueue ahead;       /* of GStrings */
    size_t first_given; /* from the first of them */
    guint64 given;      /* from all of them */
    Bytef raw[INFLOW_BLOCK_BYTES];
};

static bool report(Inflow *inflow, guint64 done, guint64 whole, GError **error) {
    return watch_continue(inflow->watch, "reading", (double)done / (double)whole) ||
           FAIL(error, "interrupted");
}

static bool fetch(Inflow *inflow, GError **error) {
    if (inflow->input.avail_in)
        return true;
    inflow->input.next_in = inflow->raw;
    inflow->input.avail_in = (uInt)fread(inflow->raw, 1, sizeof inflow->raw, inflow->stream);
    inflow->taken += inflow->input.avail_in;
    /* Where the size is not known, the bar creeps. */
    if (!report(inflow, inflow->taken, inflow->size ? inflow->size : inflow->taken + 100000000,
                error))
        return false;
    if (ferror(inflow->stream))
        return FAIL(error, "cannot read %s: %s", inflow->name, g_strerror(errno));
    return file_check_size(inflow->name, inflow->taken, error);
}

/* A file may hold several members, as those of bgzip do. */
static bool inflate_some(Inflow *inflow, GString *bytes, GError **error) {
    z_stream *input = &inflow->input;
    g_string_set_size(bytes, bytes->len + INFLOW_BLOCK_BYTES);
    input->next_out = (Bytef *)bytes->str + bytes->len - INFLOW_BLOCK_BYTES;
    input->avail_out = INFLOW_BLOCK_BYTES;
    int status = inflate(input, Z_NO_FLUSH);
    g_string_truncate(bytes, bytes->len - input->avail_out);
    inflow->produced += INFLOW_BLOCK_BYTES - input->avail_out;
    inflow->inside_member = status != Z_STREAM_END;
    if (status != Z_OK && (status != Z_STREAM_END || inflateReset(input) != Z_OK))
        return FAIL(error, "%s is gzipped, but damaged or cut short", inflow->name);
    /* A file that was cut short ends in any four bytes, so a fair sample must bear them out. */
    bool is_fair = inflow->taken >= inflow->size / 8;
    guint64 projected = is_fair ? inflow->produced * inflow->size / inflow->taken : 0;
    return file_check_size(inflow->name, MAX(inflow->produced, MIN(inflow->claimed, projected)),
                           error);
}

static bool produce(Inflow *inflow, GString *bytes, GError **error) {
    z_stream *input = &inflow->input;
    if (!fetch(inflow, error))
        return false;
    inflow->drained = !input->avail_in && !inflow->inside_member;
    if (inflow->gzipped && !inflow->drained)
        return inflate_some(inflow, bytes, error);
    g_string_append_len(bytes, (char *)input->next_in, input->avail_in);
    inflow->produced += input->avail_in;
    input->avail_in = 0;
    return true;
}

/* Each member of a gzipped file ends with its inflated size. Those of bgzip begin with their
 * length; any other is taken to be the last. */
static guint64 claimed_size(int file, off_t size) {
    guint64 total = 0;
    guint8 head[18];
    guint32 last = 0;
    for (off_t end = 0; pread(file, head, sizeof head, end) == sizeof head;) {
        bool has_length = memcmp(head + 12, "BC\2\0", 4) == 0;
        end = has_length ? end + MAX(head[16] + 256 * head[17] + 1, (off_t)sizeof head) : size;
        if (pread(file, &last, sizeof last, end - (off_t)sizeof last) == sizeof last)
            total += GUINT32_FROM_LE(last);
    }
    return total;
}

Inflow *inflow_new(FILE *stream, const char *name, Watch *watch, GError **error) {
    g_autoptr(Inflow) inflow = g_new0(Inflow, 1);
    inflow->stream = stream;
    inflow->name = name;
    inflow->watch = watch;
    GStatBuf status;
    if (fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode))
        inflow->size = (guint64)status.st_size;
    if (!file_check_size(name, inflow->size, error) || !fetch(inflow, error))
        return NULL;
    if (inflow->input.avail_in >= 4 && memcmp(inflow->raw, "PK\3\4", 4) == 0)
        return FAIL_NULL(error, "%s is a workbook or a zip archive; save its table as CSV", name);
    inflow->gzipped = inflow->input.avail_in >= 2 && memcmp(inflow->raw, "\x1F\x8B", 2) == 0;
    if (inflow->gzipped && inflateInit2(&inflow->input, GZIP_ONLY) != Z_OK)
        return FAIL_NULL(error, "there is no memory left to inflate %s", name);
    if (inflow->gzipped && inflow->size)
        inflow->claimed = claimed_size(fileno(stream), (off_t)inflow->size);
    return g_steal_pointer(&inflow);
}

static void chunk_free(gpointer chunk) {
    g_string_free(chunk, TRUE);
}

void inflow_free(Inflow *inflow) {
    if (!inflow)
        return;
    if (inflow->gzipped)
        inflateEnd(&inflow->input);
    g_queue_clear_full(&inflow->ahead, chunk_free);
    g_free(inflow);
}

bool inflow_read_ahead(Inflow *inflow, GError **error) {
    while (!inflow->drained && (inflow->gzipped || !inflow->size)) {
        GString *last = g_queue_peek_tail(&inflow->ahead);
        if (!last || last->len + INFLOW_BLOCK_BYTES >= CHUNK_BYTES)
            g_queue_push_tail(&inflow->ahead, last = g_string_sized_new(CHUNK_BYTES - 1));
        if (!produce(inflow, last, error))
            return false;
    }
    return true;
}

bool inflow_next(Inflow *inflow, GString *bytes, GError **error) {
    const GString *first = g_queue_peek_head(&inflow->ahead);
    if (!first)
        return produce(inflow, bytes, error);
    size_t count = MIN(first->len - inflow->first_given, INFLOW_BLOCK_BYTES);
    g_string_append_len(bytes, first->str + inflow->first_given, (gssize)count);
    inflow->first_given += count;
    inflow->given += count;
    if (inflow->first_given == first->len) {
        chunk_free(g_queue_pop_head(&inflow->ahead));
        inflow->first_given = 0;
    }
    return report(inflow, inflow->given, inflow->produced, error);
}

bool inflow_ended(const Inflow *inflow) {
    return inflow->drained && inflow->ahead.length == 0;
}
