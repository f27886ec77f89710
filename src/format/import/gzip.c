/* ISA-L, because zlib needs over a second just to find that a file is past the limit. */
#include "format/import/gzip.h"

#include <isa-l/igzip_lib.h>
#include <string.h>
#include <unistd.h>

struct Gzip {
    struct inflate_state state;
    struct isal_gzip_header header;
    enum { BETWEEN_MEMBERS, IN_HEADER, IN_BODY } place;
};

bool gzip_begins(Input input) {
    return input.length >= 2 && memcmp(input.bytes, "\x1F\x8B", 2) == 0;
}

Gzip *gzip_new(void) {
    Gzip *gzip = g_new0(Gzip, 1);
    isal_inflate_init(&gzip->state);
    return gzip;
}

void gzip_free(Gzip *gzip) {
    g_free(gzip);
}

void gzip_restart(Gzip *gzip) {
    gzip->place = BETWEEN_MEMBERS;
}

/* isal_inflate would skip a header itself, but misreads one that is split between two inputs. */
static bool read_header(Gzip *gzip) {
    if (gzip->place == BETWEEN_MEMBERS) {
        isal_inflate_reset(&gzip->state);
        gzip->state.crc_flag = ISAL_GZIP_NO_HDR_VER;
        isal_gzip_header_init(&gzip->header);
    }
    int status = isal_read_gzip_header(&gzip->state, &gzip->header);
    gzip->place = status == ISAL_DECOMP_OK ? IN_BODY : IN_HEADER;
    return status == ISAL_DECOMP_OK || status == ISAL_END_INPUT;
}

static bool read_body(Gzip *gzip, GString *out, guint32 most) {
    g_string_set_size(out, out->len + most);
    gzip->state.next_out = (guint8 *)out->str + out->len - most;
    gzip->state.avail_out = most;
    int status = isal_inflate(&gzip->state);
    g_string_truncate(out, out->len - gzip->state.avail_out);
    gzip->place = gzip->state.block_state == ISAL_BLOCK_FINISH ? BETWEEN_MEMBERS : IN_BODY;
    return status == ISAL_DECOMP_OK;
}

bool gzip_inflate(Gzip *gzip, Input *input, GString *out, guint32 most) {
    size_t before = out->len;
    bool at_end = input->length == 0;
    gzip->state.next_in = input->bytes;
    gzip->state.avail_in = (guint32)input->length;
    bool sound = gzip->place == IN_BODY ? read_body(gzip, out, most) : read_header(gzip);
    *input = (Input){gzip->state.next_in, gzip->state.avail_in};
    return sound && (!at_end || out->len > before || gzip_may_end(gzip));
}

bool gzip_may_end(const Gzip *gzip) {
    return gzip->place == BETWEEN_MEMBERS;
}

/* Each member ends with its inflated size. Those of bgzip begin with their length; any other is
 * taken to be the last. */
guint64 gzip_claimed_size(int file, off_t size) {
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
