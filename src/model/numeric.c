#include "model/numeric.h"

#include "num/numtext.h"

Density model_density(const Model *model, int emitter, int channel) {
    Distribution distribution = model->channels.distribution[channel];
    double mean =
        num_to_double(model_parameter(model, density_parameter(emitter, channel, ENTRY_MEAN)));
    double sd =
        num_to_double(model_parameter(model, density_parameter(emitter, channel, ENTRY_SD)));
    return (Density){distribution, mean, distribution == DISTRIBUTION_POISSON ? sqrt(mean) : sd};
}

Row *density_row(const Channels *channels, const Density *densities) {
    Row *row = row_new(channels->count * CHANNEL_ENTRIES);
    row->typed = TYPED_DECIMAL;
    for (int c = 0; c < channels->count; c++) {
        row_append(row, c * CHANNEL_ENTRIES + ENTRY_MEAN, num_of_double(densities[c].mean));
        if (channels->distribution[c] == DISTRIBUTION_NORMAL)
            row_append(row, c * CHANNEL_ENTRIES + ENTRY_SD, num_of_double(densities[c].sd));
    }
    return row;
}

/* NULL if there is nothing wrong. */
static const char *fault_of(Distribution distribution, int which, Num value) {
    double x = num_to_double(value);
    if (which == ENTRY_SD)
        return num_sign(value) <= 0 ? "a standard deviation must be above 0"
               : x < SMALLEST_SD || x > LARGEST_VALUE
                   ? "a standard deviation lies between 1e-100 and 1e100"
                   : NULL;
    if (distribution == DISTRIBUTION_NORMAL)
        return fabs(x) > LARGEST_VALUE ? "a mean lies within ±1e100" : NULL;
    return num_sign(value) < 0 || x > LARGEST_COUNT ? "the mean of a count lies between 0 and 1e15"
                                                    : NULL;
}

bool density_check_row(const Model *model, RowId id, const Row *row, GError **error) {
    for (int entry = 0; entry < row->width; entry++) {
        const char *fault = fault_of(model->channels.distribution[entry / CHANNEL_ENTRIES],
                                     entry % CHANNEL_ENTRIES, row_at(row, entry));
        if (!fault || !density_has_entry(model, entry))
            continue;
        g_autofree char *name = model_parameter_name(model, (Parameter){id, entry});
        g_autofree char *value = num_brief(row_at(row, entry), FORM_DECIMAL);
        return FAIL(error, "%s is %s, but %s", name, value, fault);
    }
    return true;
}
