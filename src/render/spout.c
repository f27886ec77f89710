#include "render/spout.h"

bool spout_drain(Spout *spout, double done) {
    /* A file system takes whole blocks faster. */
    enum { KEPT_BYTES = 2, BLOCK_BYTES = 1 << 16 };
    if (spout->error)
        return false;
    if (!watch_continue(spout->watch, "writing", done))
        return FAIL(&spout->error, "interrupted");
    size_t count = spout->text->len - MIN(spout->text->len, KEPT_BYTES);
    count -= count % BLOCK_BYTES;
    if (count && !spout->outlet.write(spout->outlet.user, spout->text->str, count, &spout->error))
        return false;
    g_string_erase(spout->text, 0, (gssize)count);
    return true;
}
