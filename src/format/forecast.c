#include "format/forecast.h"

#include "base/limits.h"
#include "base/text.h"
#include "hmm/problem.h"

#include <string.h>

enum { DIGITS_OF_A_SHORT_NUMBER = 18 };

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_separator(char c) {
    return (guchar)c <= ' ' || c == ',' || c == '=' || c == ':' || c == ';' || c == '[' || c == ']';
}

static const char *past_exponent(const char *at, long *size) {
    long exponent = 0;
    for (at += 1 + (at[1] == '-' || at[1] == '+'); is_digit(*at); at++)
        exponent = MIN(10 * exponent + (*at - '0'), MAX_LITERAL_EXPONENT + 1);
    *size += exponent > MAX_LITERAL_EXPONENT ? 0 : exponent; /* the reader names that fault */
    return at;
}

/* Moves past a decimal, and adds to *digits about how many its exact value has, if it is not 0. */
static const char *past_decimal(const char *start, long *digits) {
    const char *at = start;
    while (*at == '0' || *at == '.')
        at++;
    const char *significant = at;
    while (is_digit(*at) || *at == '.')
        at++;
    const char *end = at;
    while (end > significant && end[-1] == '0')
        end--;
    long size = MAX(end - start - (long)strlen("0."), 1);
    if (*at == 'e' || *at == 'E')
        at = past_exponent(at, &size);
    *digits += end > significant ? size : 0;
    return at;
}

/* Moves past a word, and adds it if it is a number and no entry's name. */
static const char *past_word(const char *word, Budget *budget) {
    long digits = 0, below = 0;
    const char *at = past_decimal(word + (*word == '~'), &digits);
    if (*at == '/')
        at = past_decimal(at + 1, &below);
    at += *at == '%';
    bool is_number = is_separator(*at) && *at != '=' && *at != ':';
    while (!is_separator(*at))
        at++;
    if (!is_number || !digits)
        return at;
    budget->parameters++;
    if (MAX(digits, below) > DIGITS_OF_A_SHORT_NUMBER && *word != '~')
        budget->long_bytes += num_long_bytes((double)MAX(digits, below) * G_LN10 / G_LN2);
    return at;
}

void forecast_numbers(Budget *budget, const char *text, size_t length) {
    Budget sum = *budget;
    for (const char *at = text; at < text + length; at++)
        at = past_word(at, &sum);
    *budget = sum;
}

static bool starts_with(const char *line, const char *keyword) {
    size_t length = strlen(keyword);
    return *line == *keyword && strncmp(line, keyword, length) == 0 && is_separator(line[length]);
}

static bool forecast_line(Forecast *forecast, const char *line, GError **error) {
    bool adds = starts_with(line, "add") || starts_with(line, "observe");
    if (adds || starts_with(line, "append")) {
        const char *data = line;
        while (!is_separator(*data))
            data++;
        forecast->first_data = forecast->first_data ? forecast->first_data : line;
        forecast->sequences += adds;
        /* The range leaves out spaces, commas, quotes and all but ASCII. */
        forecast->characters += count_bytes_between(data, strcspn(data, "#;\n"), '-', '~');
        return check_data_size(forecast->sequences, 0, error);
    }
    if (!starts_with(line, "transition") && !starts_with(line, "emission"))
        return true;
    const char *colon = line + strcspn(line, ":#;\n");
    const char *entries = *colon == ':' ? colon : line;
    forecast_numbers(&forecast->budget, entries, strcspn(entries, "#;\n"));
    return budget_check(forecast->budget, error);
}

bool forecast_model_file(Forecast *forecast, const char *text, const char *name, GError **error) {
    *forecast = (Forecast){0};
    size_t number = 1;
    for (const char *line = text; line; number++) {
        if (!forecast_line(forecast, line, error))
            return error_at(error, name, number);
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    return true;
}
