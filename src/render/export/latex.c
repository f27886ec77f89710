#include "render/export/latex.h"

#include "render/export/prose.h"
#include "render/markup.h"

#include <string.h>

/* A longer word or number may be broken, and a longer line of the file is. */
enum { LONGEST_UNBROKEN = 40, LONGEST_LINE = 2000 };

typedef struct {
    gunichar sign;
    const char *latex;
} Spelling;

static const Spelling math_signs[] = {
    {U'α', "\\alpha"},
    {U'β', "\\beta"},
    {U'γ', "\\gamma"},
    {U'δ', "\\delta"},
    {U'ε', "\\varepsilon"},
    {U'ζ', "\\zeta"},
    {U'η', "\\eta"},
    {U'θ', "\\theta"},
    {U'ι', "\\iota"},
    {U'κ', "\\kappa"},
    {U'λ', "\\lambda"},
    {U'μ', "\\mu"},
    {U'ν', "\\nu"},
    {U'ξ', "\\xi"},
    {U'ο', "{o}"},
    {U'π', "\\pi"},
    {U'ρ', "\\rho"},
    {U'ς', "\\varsigma"},
    {U'σ', "\\sigma"},
    {U'τ', "\\tau"},
    {U'υ', "\\upsilon"},
    {U'φ', "\\varphi"},
    {U'χ', "\\chi"},
    {U'ψ', "\\psi"},
    {U'ω', "\\omega"},
    {U'Γ', "\\Gamma"},
    {U'Δ', "\\Delta"},
    {U'Θ', "\\Theta"},
    {U'Λ', "\\Lambda"},
    {U'Ξ', "\\Xi"},
    {U'Π', "\\Pi"},
    {U'Σ', "\\Sigma"},
    {U'Φ', "\\Phi"},
    {U'Ψ', "\\Psi"},
    {U'Ω', "\\Omega"},
    {U'≈', "{\\approx}"},
    {U'·', "{\\cdot}"},
    {U'×', "{\\times}"},
    {U'÷', "{\\div}"},
    {U'−', "{-}"},
    {U'±', "{\\pm}"},
    {U'∞', "\\infty"},
    {U'≤', "{\\le}"},
    {U'≥', "{\\ge}"},
    {U'≠', "{\\ne}"},
    {U'→', "{\\to}"},
    {U'←', "{\\gets}"},
    {U'↑', "{\\uparrow}"},
    {U'↓', "{\\downarrow}"},
    {U'⋮', "\\vdots"},
    {U'√', "\\surd"},
    {U'✓', "\\surd"},
    {U'✗', "{\\times}"},
    {U'•', "{\\bullet}"},
    {U'²', "{}^2"},
    {U'³', "{}^3"},
    {U'°', "{}^\\circ"},
    {U'<', "{<}"},
    {U'>', "{>}"},
    {U'|', "|"},
    {0},
};

/* Brackets and the star are in braces because \\ and \item would take them as arguments. */
static const Spelling text_signs[] = {
    {U'\\', "\\textbackslash{}"},
    {U'{', "\\{"},
    {U'}', "\\}"},
    {U'$', "\\$"},
    {U'&', "\\&"},
    {U'#', "\\#"},
    {U'%', "\\%"},
    {U'_', "\\_"},
    {U'^', "\\textasciicircum{}"},
    {U'~', "\\textasciitilde{}"},
    {U'"', "\\texttt{\\char34}"},
    {U'`', "\\`{}"},
    {U'[', "{[}"},
    {U']', "{]}"},
    {U'*', "{*}"},
    {U'…', "\\dots{}"},
    {U'–', "\\textendash{}"},
    {U'—', "\\textemdash{}"},
    {U'‘', "{`}"},
    {U'’', "{'}"},
    {U'“', "{``}"},
    {U'”', "{''}"},
    {U'ß', "\\ss{}"},
    {U'æ', "\\ae{}"},
    {U'Æ', "\\AE{}"},
    {U'œ', "\\oe{}"},
    {U'Œ', "\\OE{}"},
    {U'ø', "\\o{}"},
    {U'Ø', "\\O{}"},
    {U'ł', "\\l{}"},
    {U'Ł', "\\L{}"},
    {U'ı', "\\i{}"},
    {U'¡', "{!`}"},
    {U'¿', "{?`}"},
    {U'£', "\\pounds{}"},
    {U'§', "\\S{}"},
    {U'\t', " "},
    {U'\n', " "},
    {0xA0, "~"},
    {0},
};

static const Spelling accents[] = {
    {0x300, "\\`"}, {0x301, "\\'"},
    {0x302, "\\^"}, {0x303, "\\~"},
    {0x304, "\\="}, {0x306, "\\u"},
    {0x307, "\\."}, {0x308, "\\\""},
    {0x30A, "\\r"}, {0x30B, "\\H"},
    {0x30C, "\\v"}, {0x323, "\\d"},
    {0x327, "\\c"}, {0},
};

static const char *spelling_of(gunichar c, const Spelling *spellings) {
    while (spellings->sign && spellings->sign != c)
        spellings++;
    return spellings->latex;
}

typedef struct {
    GString *out;
    bool in_math;
    size_t unbroken;   /* characters since the last space */
    size_t line_start; /* in `out` */
} Setter;

static GString *in_mode(Setter *setter, bool math) {
    if (setter->in_math != math)
        g_string_append_c(setter->out, '$');
    setter->in_math = math;
    return setter->out;
}

static void offer_break(Setter *setter) {
    if (++setter->unbroken > LONGEST_UNBROKEN && setter->unbroken % 4 == 0)
        g_string_append(setter->out, "\\allowbreak%\n{}");
}

static void set_digits(Setter *setter, const char *digits, size_t length) {
    setter->unbroken = 0;
    for (size_t i = 0; i < length; i++) {
        g_string_append_c(setter->out, digits[i]);
        offer_break(setter);
    }
}

/* Returns its end. */
static const char *set_number(Setter *setter, const char *at) {
    GString *out = in_mode(setter, true);
    for (; *at == '-' || (guchar)*at >= 0x80; at = g_utf8_next_char(at))
        g_string_append(out, spelling_of(*at == '-' ? U'−' : g_utf8_get_char(at), math_signs));
    int length = (int)strcspn(at, MARK_NUMBER_END), head = (int)strcspn(at, "/e" MARK_NUMBER_END);
    int tail = length - head - 1;
    if (at[head] == '/' && MAX(head, tail) <= LONGEST_UNBROKEN) {
        g_string_append_printf(out, "\\frac{%.*s}{%.*s}", head, at, tail, at + head + 1);
    } else if (at[head] == 'e') {
        set_digits(setter, at, (size_t)head);
        int plus = at[head + 1] == '+';
        g_string_append_printf(out, "{\\times}10^{%.*s}", tail - plus, at + head + 1 + plus);
    } else {
        set_digits(setter, at, (size_t)length);
    }
    in_mode(setter, false);
    return at + length;
}

static const char *set_subscript(Setter *setter, const char *at) {
    int length = (int)strcspn(at, MARK_SUB_END);
    g_autofree char *index = g_strndup(at, (gsize)length);
    bool attached = setter->in_math && setter->out->str[setter->out->len - 1] != '}';
    GString *out = g_string_append(in_mode(setter, true), attached ? "_{" : "{}_{");
    if (strspn(index, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-,") == (size_t)length) {
        g_string_append(out, index);
    } else {
        latex_append_markup(g_string_append(out, "\\mbox{\\scriptsize "), index);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, '}');
    return at + length;
}

static void set_character(Setter *setter, gunichar c, gunichar next) {
    const char *math = g_ascii_isalnum((char)MIN(c, 0x7F)) ? NULL : spelling_of(c, math_signs);
    if (math) {
        g_string_append_printf(in_mode(setter, true), "%s%s", next == 0x302 ? "\\hat" : "", math);
        return;
    }
    GString *out = in_mode(setter, false);
    const char *text = spelling_of(c, text_signs);
    gunichar letter = 0, accent = 0;
    if (text) {
        g_string_append(out, text);
    } else if (c < 0x80) {
        g_string_append_c(out, (char)c);
        if (c == next && strchr("-',", (int)c))
            g_string_append(out, "{}"); /* no ligature */
    } else if (g_unichar_decompose(c, &letter, &accent) && letter < 0x80 &&
               g_ascii_isalpha((char)letter) && spelling_of(accent, accents)) {
        g_string_append_printf(out, "%s{%c}", spelling_of(accent, accents), (char)letter);
    } else {
        /* XeLaTeX and LuaLaTeX get the character, and pdflatex its number. */
        g_string_append_unichar(g_string_append(out, "\\ifdefined\\Umathchar{}"), c);
        g_string_append_printf(out, "\\else{\\tiny[U+%04X]}\\fi{}", c);
    }
}

void latex_append_markup(GString *out, const char *markup) {
    g_autofree char *composed =
        g_str_is_ascii(markup) ? NULL : g_utf8_normalize(markup, -1, G_NORMALIZE_NFC);
    Setter setter = {.out = out, .line_start = out->len};
    for (const char *at = composed ? composed : markup; *at;) {
        gunichar c = g_utf8_get_char(at);
        at = g_utf8_next_char(at);
        if (c == (gunichar)*MARK_NUMBER) {
            at = set_number(&setter, at);
        } else if (c == (gunichar)*MARK_SUB) {
            at = set_subscript(&setter, at);
        } else if (c == ' ') {
            bool wraps = out->len - setter.line_start > LONGEST_LINE;
            g_string_append_c(in_mode(&setter, false), wraps ? '\n' : ' ');
            setter.line_start = wraps ? out->len : setter.line_start;
            setter.unbroken = 0;
        } else if (c > (gunichar)*MARK_SUB_END && !(c == 0x302 && setter.in_math)) {
            offer_break(&setter);
            set_character(&setter, c, g_utf8_get_char(at));
        }
    }
    in_mode(&setter, false);
}

static void append_code(GString *out, const char *markup) {
    latex_append_markup(g_string_append(out, "\\texttt{"), markup);
    g_string_append_c(out, '}');
}

void latex_append_prose(GString *out, const char *markup) {
    prose_append(out, markup, &(ProseStyle){latex_append_markup, append_code, "\\hfil\\break\n"});
}

void latex_begin_file(GString *out, const char *preamble) {
    /* \begin{document} makes \@nodocument \relax. */
    g_string_append_printf(out,
                           "%% Made by hmmlab. Compile this file alone, or \\input it in a "
                           "document that\n%% loads the packages below.\n"
                           "\\expandafter\\ifx\\csname @nodocument\\endcsname\\relax\n"
                           "\\def\\hmmlabend{}\\else\n%s"
                           "\\def\\hmmlabend{\\end{document}}\\begin{document}\\fi\n",
                           preamble);
}

void latex_end_file(GString *out) {
    g_string_append(out, "\\hmmlabend\n");
}
