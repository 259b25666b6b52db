#include "io/formats/entities.h"

enum {
    LONGEST_REFERENCE = 12,
    LAST_CHARACTER = 0x10ffff,
    FIRST_LATIN = 0xa0,
    LATIN_COUNT = 96
};

static const struct {
    const char *text;
    char byte;
} named[] = {{"&amp;", '&'}, {"&quot;", '"'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&apos;", '\''}};

/* GML spells ISO 8859-1 as HTML does. */
static const char latin_names[LATIN_COUNT][8] = {
    "nbsp",   "iexcl",  "cent",   "pound",  "curren", "yen",    "brvbar", "sect",   "uml",
    "copy",   "ordf",   "laquo",  "not",    "shy",    "reg",    "macr",   "deg",    "plusmn",
    "sup2",   "sup3",   "acute",  "micro",  "para",   "middot", "cedil",  "sup1",   "ordm",
    "raquo",  "frac14", "frac12", "frac34", "iquest", "Agrave", "Aacute", "Acirc",  "Atilde",
    "Auml",   "Aring",  "AElig",  "Ccedil", "Egrave", "Eacute", "Ecirc",  "Euml",   "Igrave",
    "Iacute", "Icirc",  "Iuml",   "ETH",    "Ntilde", "Ograve", "Oacute", "Ocirc",  "Otilde",
    "Ouml",   "times",  "Oslash", "Ugrave", "Uacute", "Ucirc",  "Uuml",   "Yacute", "THORN",
    "szlig",  "agrave", "aacute", "acirc",  "atilde", "auml",   "aring",  "aelig",  "ccedil",
    "egrave", "eacute", "ecirc",  "euml",   "igrave", "iacute", "icirc",  "iuml",   "eth",
    "ntilde", "ograve", "oacute", "ocirc",  "otilde", "ouml",   "divide", "oslash", "ugrave",
    "uacute", "ucirc",  "uuml",   "yacute", "thorn",  "yuml"};

static bool is_character(uint32_t code)
{
    return code > 0 && code <= LAST_CHARACTER && (code < 0xd800 || code > 0xdfff);
}

static size_t encoded_length(uint32_t code)
{
    return (size_t)1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

/* The length of the UTF-8 character that opens `text`, or 0 if there is none. */
static size_t decode_character(rgm_span text, uint32_t *code)
{
    uint32_t lead = (unsigned char)text.text[0];
    size_t length = lead < 0x80 ? 1 : (size_t)__builtin_clz(~(lead << 24));
    if ((lead >= 0x80 && (length < 2 || length > 4)) || length > text.length) {
        return 0;
    }
    *code = length == 1 ? lead : lead & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text.text[i] & 0xc0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (text.text[i] & 0x3f);
    }
    return is_character(*code) && encoded_length(*code) == length ? length : 0;
}

static size_t encode_character(uint32_t code, char *text)
{
    size_t length = encoded_length(code);
    for (size_t i = length - 1; i > 0; i--, code >>= 6) {
        text[i] = (char)(0x80 | (code & 0x3f));
    }
    text[0] = (char)(length == 1 ? code : (0xff00u >> length | code));
    return length;
}

static size_t decode_latin_name(rgm_span text, uint32_t *code)
{
    rgm_span rest = {text.text + 1, rgm_min(text.length - 1, sizeof *latin_names)};
    const char *end = memchr(rest.text, ';', rest.length);
    rgm_span name = rgm_span_cut(&rest, ';');
    for (uint32_t i = 0; end && i < LATIN_COUNT; i++) {
        if (rgm_span_is(name, latin_names[i])) {
            *code = FIRST_LATIN + i;
            return name.length + 2;
        }
    }
    return 0;
}

/* The length of the reference that opens `text`, or 0 if there is none. */
static size_t decode_reference(rgm_span text, uint32_t *code)
{
    for (size_t i = 0; i < RGM_COUNT_OF(named); i++) {
        if (rgm_span_starts(text, named[i].text)) {
            *code = (uint32_t)named[i].byte;
            return strlen(named[i].text);
        }
    }
    if (!rgm_span_starts(text, "&#")) {
        return decode_latin_name(text, code);
    }
    static const char digits[] = "0123456789abcdef";
    uint32_t base = rgm_span_starts(text, "&#x") ? 16 : 10;
    *code = 0;
    for (size_t i = base == 16 ? 3 : 2; i < rgm_min(text.length, LONGEST_REFERENCE); i++) {
        const char *digit = memchr(digits, rgm_lower_case(text.text[i]), base);
        if (!digit) {
            return text.text[i] == ';' && is_character(*code) ? i + 1 : 0;
        }
        *code = *code * base + (uint32_t)(digit - digits);
    }
    return 0;
}

static size_t unescape(char *text, size_t length)
{
    size_t kept = 0;
    for (size_t i = 0; i < length;) {
        uint32_t code;
        size_t size =
            text[i] == '&' ? decode_reference((rgm_span){text + i, length - i}, &code) : 0;
        if (size > 0) {
            kept += encode_character(code, text + kept);
            i += size;
        } else {
            text[kept++] = text[i++];
        }
    }
    return kept;
}

void rgm_unescape_last_name(rgm_names *names)
{
    size_t start = names->starts[names->count - 1];
    names->size = start + unescape(names->bytes + start, names->size - start - 1);
    names->bytes[names->size++] = '\0';
}

rgm_status rgm_add_percent_decoded(rgm_context *context, rgm_names *names, rgm_span text)
{
    static const char digits[16] = "0123456789ABCDEF";
    RGM_TRY(rgm_names_add(context, names, text.text, text.length));
    char *to = names->bytes + names->starts[names->count - 1];
    for (const char *at = to; *at; to++) {
        const char *high = *at == '%' ? memchr(digits, at[1], sizeof digits) : NULL;
        const char *low = high ? memchr(digits, at[2], sizeof digits) : NULL;
        bool is_escape = low && (high > digits || low > digits);
        *to = is_escape ? (char)(16 * (high - digits) + (low - digits)) : *at;
        at += is_escape ? 3 : 1;
    }
    *to = '\0';
    names->size = (size_t)(to - names->bytes) + 1;
    return RGM_OK;
}

bool rgm_is_xml_text(rgm_span text)
{
    while (text.length > 0) {
        uint32_t code;
        size_t length = decode_character(text, &code);
        if (length == 0 || code == 0xfffe || code == 0xffff ||
            (code < ' ' && code != '\t' && code != '\n' && code != '\r')) {
            return false;
        }
        text = rgm_span_from(text, length);
    }
    return true;
}

static bool needs_escape(rgm_span rest, uint32_t code, rgm_escape_style style)
{
    if (code < ' ' || code == '"') {
        return true;
    }
    if (style == RGM_ESCAPE_PAJEK) {
        /* Pajek takes \n for a line break, and NetworkX takes \\ and \" for escapes. */
        bool would_escape = rest.length == 1 || rest.text[1] == 'n' || rest.text[1] == '\\';
        return (code == '\\' && would_escape) || (code == '&' && decode_reference(rest, &code) > 0);
    }
    return code == '&' || (style == RGM_ESCAPE_GML ? code >= 0x7f : code == '<' || code == '>');
}

static void write_reference(rgm_output *output, uint32_t code, rgm_escape_style style)
{
    for (size_t i = 0; style != RGM_ESCAPE_PAJEK && i < RGM_COUNT_OF(named); i++) {
        if (code == (uint32_t)named[i].byte) {
            rgm_write_text(&output->text, named[i].text);
            return;
        }
    }
    rgm_write_number(output, "&#", code);
    rgm_write_byte(output, ';');
}

void rgm_write_escaped(rgm_output *output, rgm_span text, rgm_escape_style style)
{
    rgm_span rest = text;
    size_t plain = 0;
    while (plain < rest.length) {
        uint32_t code;
        size_t length = decode_character(rgm_span_from(rest, plain), &code);
        if (length > 0 && needs_escape(rgm_span_from(rest, plain), code, style)) {
            rgm_write_bytes(&output->text, rest.text, plain);
            write_reference(output, code, style);
            rest = rgm_span_from(rest, plain + length);
            plain = 0;
        } else {
            plain += rgm_max(length, 1);
        }
    }
    rgm_write_span(output, rest);
}

void rgm_write_escaped_name(rgm_output *output, uint64_t node, rgm_escape_style style)
{
    char digits[RGM_DECIMAL_SIZE];
    rgm_write_escaped(output, rgm_output_name(output, node, digits), style);
}
