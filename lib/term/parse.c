/* A recursive descent over this grammar, where blanks may stand between any two tokens:
 *
 *     formula  = [[name] "~"] product {("+" | ",") product}
 *     product  = call {":" call} | "offset" "(" product ")"
 *     call     = name ["(" [argument {"," argument}] ")"]
 *     argument = [name "="] value
 *     value    = signed [":" signed]
 *     signed   = ["-" | "~"] (word | quoted | "(" value ")" | function "(" value {"," value} ")")
 *
 * The functions are c, I and log. */
#include "term/parse.h"

#include "core/pace.h"
#include "core/text.h"
#include "io/stream/span.h"

#include <math.h>

enum {
    MOST_DEPTH = 16,         /* Of parentheses, which each take a frame of the stack. */
    MOST_ITEMS = 1000 * 1000 /* In one value. */
};

typedef struct {
    rgm_context *context;
    rgm_pool *memory;
    const char *text;
    size_t at;
    unsigned depth;
    uint64_t spent;
} parser;

rgm_status rgm_point_at(rgm_context *context, rgm_status status, const char *text, size_t start,
                        size_t end)
{
    if (status == RGM_ERROR_CANCELLED || status == RGM_ERROR_MEMORY) {
        return status;
    }
    size_t character = 1;
    for (size_t i = 0; i < start; i++) {
        character += (text[i] & 0xC0) != 0x80;
    }
    if (!text[start]) {
        return RGM_FAIL(context, status, "at the end of the formula: %s", context->error);
    }
    size_t length = rgm_min(end - start, 48);
    while (length > 1 && (text[start + length] & 0xC0) == 0x80) {
        length--;
    }
    return RGM_FAIL(context, status, "at character %zu of the formula, `%.*s%s`: %s", character,
                    (int)length, text + start, start + length < end ? "..." : "", context->error);
}

static rgm_status refuse_at(parser *self, size_t start, const char *message)
{
    rgm_set_error(self->context, "%s", message);
    return rgm_point_at(self->context, RGM_ERROR_ARGUMENT, self->text, start,
                        start + strlen(self->text + start));
}

static char peek(parser *self)
{
    self->at += strspn(self->text + self->at, " \t\r\n");
    return self->text[self->at];
}

static rgm_status refuse(parser *self, const char *message)
{
    peek(self);
    return refuse_at(self, self->at, message);
}

static bool take(parser *self, char wanted)
{
    bool found = peek(self) == wanted;
    self->at += found;
    return found;
}

/* A word is a name, a number or a file's path. */
static size_t word_length(parser *self)
{
    peek(self);
    const char *word = self->text + self->at;
    size_t length = strcspn(word, " \t\r\n()+,:=~*'\"`");
    bool is_number = rgm_is_digit(word[0]) || word[0] == '.';
    if (is_number && length > 1 && (word[length - 1] | ' ') == 'e' && word[length] == '+') {
        length += 1 + strspn(word + length + 1, "0123456789");
    }
    return length;
}

static rgm_status take_text(parser *self, size_t length, char **text)
{
    *text = rgm_pool_zeroed(self->context, self->memory, length + 1, 1);
    RGM_TRY(self->memory->status);
    memcpy(*text, self->text + self->at, length);
    self->at += length;
    return rgm_spend(self->context, &self->spent, 64 + length);
}

/* Takes the next word and `sign`, if `sign` follows the word. Otherwise `word` is NULL. */
static rgm_status take_word_before(parser *self, char sign, char **word)
{
    size_t length = word_length(self);
    parser ahead = *self;
    ahead.at += length;
    *word = NULL;
    if (length > 0 && take(&ahead, sign)) {
        RGM_TRY(take_text(self, length, word));
        self->at = ahead.at;
    }
    return RGM_OK;
}

static bool is_quote(char c)
{
    return c == '"' || c == '\'' || c == '`';
}

/* A backslash escapes only the quote and itself, so that a path on Windows may stand as it is. */
static rgm_status take_quoted(parser *self, char **text)
{
    const char *start = self->text + self->at;
    size_t end = 1;
    for (; start[end] != start[0]; end += start[end] == '\\' && start[end + 1] ? 2 : 1) {
        if (!start[end]) {
            return refuse(self, "this quote is never closed");
        }
    }
    self->at++;
    RGM_TRY(take_text(self, end - 1, text));
    self->at++;
    char *to = *text;
    for (const char *from = *text; *from; from++) {
        from += from[0] == '\\' && (from[1] == '\\' || from[1] == start[0]);
        *to++ = *from;
    }
    *to = '\0';
    return RGM_OK;
}

static rgm_status make_room(parser *self, size_t start, double count, rgm_call_argument *value)
{
    if (!(count <= MOST_ITEMS)) {
        return refuse_at(self, start, "a list may have a million items at most");
    }
    value->count = (size_t)count;
    value->items = rgm_pool_array(self->context, self->memory, value->count, sizeof *value->items);
    RGM_TRY(self->memory->status);
    return rgm_spend(self->context, &self->spent, value->count);
}

static rgm_item item_of_word(const char *word)
{
    static const char *const booleans[] = {"FALSE", "TRUE", "F", "T", "False", "True"};
    for (size_t i = 0; i < RGM_COUNT_OF(booleans); i++) {
        if (strcmp(word, booleans[i]) == 0) {
            return (rgm_item){RGM_BOOLEAN_ITEM, (double)(i % 2), word};
        }
    }
    size_t length = strlen(word);
    length -= rgm_is_digit(word[0]) && word[length - 1] == 'L';
    double number;
    if (rgm_parse_real(word, length, &number) && !isnan(number)) {
        return (rgm_item){RGM_NUMBER_ITEM, number, word};
    }
    return (rgm_item){RGM_TEXT_ITEM, NAN, word};
}

static rgm_status parse_item(parser *self, rgm_call_argument *value)
{
    bool quoted = is_quote(peek(self));
    size_t length = word_length(self);
    if (!quoted && length == 0) {
        return refuse(self, "expected a number, a name or quoted text");
    }
    char *text;
    RGM_TRY(quoted ? take_quoted(self, &text) : take_text(self, length, &text));
    if (!quoted && (strcmp(text, "NULL") == 0 || strcmp(text, "None") == 0)) {
        return RGM_OK;
    }
    RGM_TRY(make_room(self, self->at, 1, value));
    value->items[0] = quoted ? (rgm_item){RGM_TEXT_ITEM, NAN, text} : item_of_word(text);
    return RGM_OK;
}

static rgm_status parse_value(parser *self, rgm_call_argument *value);

/* Reads values as far as the closing parenthesis, and joins them. */
static rgm_status parse_list(parser *self, rgm_call_argument *value)
{
    if (++self->depth > MOST_DEPTH) {
        return refuse(self, "the parentheses are nested too deeply");
    }
    size_t capacity = 0;
    for (bool more = peek(self) != ')'; more; more = take(self, ',')) {
        rgm_call_argument part = {0};
        size_t start = self->at;
        RGM_TRY(parse_value(self, &part));
        size_t count = value->count + part.count;
        if (count > capacity) {
            rgm_call_argument larger = {0};
            capacity = rgm_max(count, rgm_min(2 * capacity, MOST_ITEMS));
            RGM_TRY(make_room(self, start, (double)capacity, &larger));
            for (size_t i = 0; i < value->count; i++) {
                larger.items[i] = value->items[i];
            }
            value->items = larger.items;
        }
        for (size_t i = 0; i < part.count; i++) {
            value->items[value->count++] = part.items[i];
        }
        value->as_is |= part.as_is;
    }
    self->depth--;
    return take(self, ')') ? RGM_OK : refuse(self, "expected a comma or )");
}

static rgm_status apply(parser *self, size_t start, double (*function)(double),
                        rgm_call_argument *value)
{
    for (size_t i = 0; i < value->count; i++) {
        double number = function(value->items[i].number);
        if (value->items[i].kind != RGM_NUMBER_ITEM || isnan(number)) {
            return refuse_at(self, start, "this is not a number");
        }
        value->items[i] = (rgm_item){RGM_NUMBER_ITEM, number};
    }
    return RGM_OK;
}

static double negative(double number)
{
    return -number;
}

static rgm_status parse_signed(parser *self, rgm_call_argument *value)
{
    bool minus = take(self, '-');
    size_t start = self->at - minus;
    take(self, '~');
    char *function;
    RGM_TRY(take_word_before(self, '(', &function));
    bool is_log = function && strcmp(function, "log") == 0;
    if (function && !is_log && strcmp(function, "c") != 0 && strcmp(function, "I") != 0) {
        return refuse_at(self, start, "the only functions here are c(), I() and log()");
    }
    RGM_TRY(function || take(self, '(') ? parse_list(self, value) : parse_item(self, value));
    value->as_is |= function && function[0] == 'I';
    if (is_log) {
        RGM_TRY(apply(self, start, log, value));
    }
    return minus ? apply(self, start, negative, value) : RGM_OK;
}

static bool is_whole(const rgm_call_argument *value)
{
    return value->count == 1 && value->items[0].kind == RGM_NUMBER_ITEM &&
           value->items[0].number == floor(value->items[0].number);
}

static rgm_status parse_value(parser *self, rgm_call_argument *value)
{
    peek(self);
    size_t start = self->at;
    RGM_TRY(parse_signed(self, value));
    if (!take(self, ':')) {
        return RGM_OK;
    }
    rgm_call_argument end = {0};
    RGM_TRY(parse_signed(self, &end));
    if (!is_whole(value) || !is_whole(&end)) {
        return refuse_at(self, start, "a:b needs two whole numbers; put quotes around any text");
    }
    double from = value->items[0].number;
    double to = end.items[0].number;
    RGM_TRY(make_room(self, start, fabs(to - from) + 1, value));
    for (size_t i = 0; i < value->count; i++) {
        value->items[i] = (rgm_item){RGM_NUMBER_ITEM, from + copysign((double)i, to - from)};
    }
    return RGM_OK;
}

static rgm_status parse_arguments(parser *self, rgm_call *call)
{
    rgm_call_argument arguments[16] = {0};
    for (bool more = peek(self) != ')'; more; more = take(self, ',')) {
        if (call->argument_count == RGM_COUNT_OF(arguments)) {
            return refuse(self, "there are too many arguments");
        }
        rgm_call_argument *argument = &arguments[call->argument_count++];
        peek(self);
        argument->start = self->at;
        char *name;
        RGM_TRY(take_word_before(self, '=', &name));
        argument->name = name;
        RGM_TRY(parse_value(self, argument));
    }
    if (!take(self, ')')) {
        return refuse(self, "expected a comma or ); put quotes around a name that has blanks");
    }
    call->arguments = rgm_pool_copy(self->context, self->memory, arguments, call->argument_count,
                                    sizeof *arguments);
    return self->memory->status;
}

static rgm_status parse_product(parser *self, bool in_offset, rgm_call **first)
{
    rgm_call **link = first;
    do {
        size_t length = word_length(self);
        if (length == 0) {
            return refuse(self, "expected the name of a term");
        }
        size_t start = self->at;
        char *name;
        RGM_TRY(take_text(self, length, &name));
        if (link == first && !in_offset && strcmp(name, "offset") == 0 && take(self, '(')) {
            RGM_TRY(parse_product(self, true, first));
            (*first)->offset = true;
            return take(self, ')') ? RGM_OK : refuse(self, "offset() takes one term; expected )");
        }
        rgm_call *call = *link = rgm_pool_zeroed(self->context, self->memory, 1, sizeof *call);
        RGM_TRY(self->memory->status);
        *call = (rgm_call){.name = name, .start = start, .end = self->at};
        if (take(self, '(')) {
            RGM_TRY(parse_arguments(self, call));
            call->end = self->at;
        }
        link = &call->times;
    } while (take(self, ':'));
    return RGM_OK;
}

rgm_status rgm_parse_formula(rgm_context *context, const char *text, rgm_pool *memory,
                             rgm_call **calls)
{
    parser self = {context, memory, text};
    char *network;
    RGM_TRY(take_word_before(&self, '~', &network));
    if (!network) {
        take(&self, '~');
    }
    do {
        RGM_TRY(parse_product(&self, false, calls));
        calls = &(*calls)->next;
    } while (take(&self, '+') || take(&self, ','));
    if (peek(&self) == '*') {
        return refuse(&self, "write a*b as a + b + a:b");
    }
    return peek(&self) ? refuse(&self, "expected + or a comma between terms") : RGM_OK;
}
