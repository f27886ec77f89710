/* FASTA: a line with > and a name, then wrapped lines of bases or amino acids. */
#include "base/text.h"
#include "format/import/reading.h"

#include <string.h>

/* The IUPAC codes that leave a position open, and the marks of a gap or a stop. */
#define UNKNOWN_BASES "NRYSWKMBDHVX-.?"
#define UNKNOWN_RESIDUES "XBZJ*-.?"

typedef struct {
    Reading *reading;
    const char *unknown_codes;
    bool in_letters; /* the line is no header or comment */
    size_t empty_records;
    ByteMap map;
} Fasta;

bool looks_like_fasta(const Reading *reading) {
    return names_find(reading->intake.symbols, ">") < 0 &&
           text_matches(source_head(reading->source), "\\A(\\s|[;#].*\\n)*+>(?!/)");
}

/* The bases that the first records are made of, or NULL if they are proteins. */
static const char *bases_in(const char *text) {
    size_t counts[128] = {0}, letters = 0;
    for (const char *at = text; *at; at++) {
        if (*at == '>' || *at == ';' || *at == '#') {
            at += strcspn(at, "\n") - 1;
        } else if (g_ascii_isalpha(*at)) {
            counts[(guchar)g_ascii_toupper(*at)]++;
            letters++;
        }
    }
    size_t bases = 0, others = letters;
    for (const char *code = "ACGTUN"; *code; code++)
        bases += counts[(guchar)*code];
    for (const char *code = "ACGTU" UNKNOWN_BASES; *code; code++)
        others -= counts[(guchar)*code];
    return others && bases < letters - letters / 10 ? NULL
           : counts['U'] > counts['T']              ? "ACGU"
                                                    : "ACGT";
}

static bool choose_alphabet(Fasta *fasta, GError **error) {
    Intake *intake = &fasta->reading->intake;
    const char *bases = bases_in(source_head(fasta->reading->source));
    if (bases && names_find(intake->states, "C") >= 0 && names_find(intake->states, "G") >= 0)
        intake_consider_chain(intake, "A");
    int index = 0;
    for (const char *base = bases; intake->open_symbols && base && *base; base++)
        if (!names_admit(intake->symbols, (char[]){*base, '\0'}, "symbol", &index, error))
            return false;
    fasta->unknown_codes = bases ? UNKNOWN_BASES : UNKNOWN_RESIDUES;
    return true;
}

static bool take_letter(Fasta *fasta, const char *at, GError **error) {
    Reading *reading = fasta->reading;
    char letter[8] = "";
    g_unichar_to_utf8(g_utf8_get_char(at), letter);
    if (reading_find(reading, letter) < 0)
        *letter = g_ascii_tolower(*at);
    if (reading_find(reading, letter) < 0)
        *letter = g_ascii_toupper(*at);
    bool unknown = reading_find(reading, letter) < 0 && strchr(fasta->unknown_codes, *letter);
    if (unknown) {
        intake_missing(&reading->intake);
        reading->missing++;
    } else if (reading->intake.open_symbols && !g_ascii_isalpha(*at)) {
        return FAIL(error, "'%s' is no letter of a FASTA sequence", letter);
    } else if (!intake_word(&reading->intake, letter, error)) {
        return false;
    }
    if (!letter[1] && (unknown || reading_find(reading, letter) >= 0))
        byte_map_set(&fasta->map, *at, reading_find(reading, letter));
    return true;
}

/* As in other tools, a record's name is the first word of its header. */
static bool start_record(Fasta *fasta, const char *name, GError **error) {
    const Sequence *sequence = fasta->reading->intake.sequence;
    fasta->empty_records += sequence->name && sequence_length(sequence) == 0;
    return reading_name_next(fasta->reading, name, error);
}

static bool take_piece(Piece *piece, void *user, GError **error) {
    Fasta *fasta = user;
    if (piece->starts_line) {
        char *first = piece->text;
        while (*first == ' ' || *first == '\t')
            first++;
        fasta->in_letters = *first != '>' && *first != ';' && *first != '#';
        if (*first == '>')
            return start_record(fasta, next_word(&(char *){first + 1}), error);
    }
    if (!fasta->in_letters)
        return true;
    const char *at = piece->text, *end = at + piece->length;
    for (; (at = reading_bytes(fasta->reading, &fasta->map, at, end)) < end;
         at = g_utf8_next_char(at))
        if (!g_unichar_isspace(g_utf8_get_char(at)) && !take_letter(fasta, at, error))
            return false;
    return reading_pause(fasta->reading, false, error);
}

bool read_fasta(Reading *reading, GError **error) {
    Fasta fasta = {.reading = reading};
    byte_map_init(&fasta.map);
    if (!choose_alphabet(&fasta, error) ||
        !source_each_piece(reading->source, take_piece, &fasta, error) ||
        !start_record(&fasta, NULL, error))
        return false;
    if (fasta.empty_records)
        import_note(reading->notes, "Left out %zu empty record%s.", fasta.empty_records,
                    plural(fasta.empty_records));
    return true;
}
