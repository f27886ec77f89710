/* What the parser of expressions shares with that of arguments, which may be expressions too. */
#pragma once

#include "base/scan.h"
#include "expr/expression.h"

typedef struct {
    Analysis *analysis;
    Scanner text;
    int depth;
    WorkLimit *work_limit;
    GError **error;
    bool is_answer; /* a student's, which may open no file on the marker's machine */
} Parser;

bool parser_expect(Parser *parser, const char *punctuation);
bool parser_need_number(Parser *parser, const Value *value);
bool parse_sum(Parser *parser, Value *value);
bool parse_signed(Parser *parser, Value *value);

char *scan_identifier(Scanner *text);
/* -1 if there is none of that name. */
int quantity_find(const char *name);
bool parser_last_column(Parser *parser, size_t *column);
bool parse_arguments(Parser *parser, Quantity quantity, Reference *reference);
