/* Reads a profile. The closing `end` is what shows that none of it was cut off. */
#include <fovkit/profile.h>

#include <string.h>

typedef struct text_range {
    const char *start, *end;
} text_range;

/* A line has two words at most; the third is there to be found empty. */
typedef struct profile_line {
    text_range words[3];
} profile_line;

static bool is_empty(text_range range)
{
    return range.start == range.end;
}

static bool is_space(char c)
{
    return c == ' ' || c == '\t';
}

/* Not tolower, whose answer depends on the locale. */
static bool spells(text_range word, const char *name)
{
    for (; word.start < word.end && *name; word.start++, name++) {
        char c = *word.start;
        if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != *name) return false;
    }
    return is_empty(word) && !*name;
}

static text_range take_word(text_range *line)
{
    while (!is_empty(*line) && is_space(*line->start))
        line->start++;
    const char *start = line->start;
    while (!is_empty(*line) && !is_space(*line->start) && *line->start != '#')
        line->start++;
    return (text_range){start, line->start};
}

/* Takes the next line that has a word on it, or returns false at the end of the text. */
static bool take_line(text_range *text, profile_line *line)
{
    while (!is_empty(*text)) {
        text_range rest = {text->start, text->start};
        while (rest.end < text->end && *rest.end != '\n' && *rest.end != '\r')
            rest.end++;
        text->start = rest.end + (rest.end < text->end);
        for (int i = 0; i < 3; i++)
            line->words[i] = take_word(&rest);
        if (!is_empty(line->words[0])) return true;
    }
    return false;
}

static fovkit_status read_header(text_range *text)
{
    profile_line line;
    if (!take_line(text, &line) || !spells(line.words[0], "fovkit-profile"))
        return FOVKIT_ERROR_DAMAGED;
    int version = 0;
    for (const char *digit = line.words[1].start; digit < line.words[1].end; digit++) {
        if (*digit < '0' || *digit > '9') return FOVKIT_ERROR_DAMAGED;
        if (version <= FOVKIT_PROFILE_VERSION) version = version * 10 + (*digit - '0');
    }
    if (version > FOVKIT_PROFILE_VERSION) return FOVKIT_ERROR_VERSION;
    return version > 0 && is_empty(line.words[2]) ? FOVKIT_OK : FOVKIT_ERROR_DAMAGED;
}

static bool read_choice(const profile_line *line, fovkit_variant *choices)
{
    fovkit_routine routine = 0;
    while (routine < FOVKIT_ROUTINE_COUNT && !spells(line->words[0], fovkit_routine_name(routine)))
        routine++;
    fovkit_variant variant = 0;
    while (variant < FOVKIT_VARIANT_COUNT && !spells(line->words[1], fovkit_variant_name(variant)))
        variant++;
    if (routine == FOVKIT_ROUTINE_COUNT || variant == FOVKIT_VARIANT_COUNT) return false;
    if (fovkit_routine_has_variant(routine, variant)) choices[routine] = variant;
    return is_empty(line->words[2]);
}

static bool read_choices(text_range *text, fovkit_variant *choices)
{
    profile_line line;
    while (take_line(text, &line)) {
        if (spells(line.words[0], "end")) return is_empty(line.words[1]) && !take_line(text, &line);
        if (!read_choice(&line, choices)) return false;
    }
    return false;
}

fovkit_status fovkit_context_load_profile(fovkit_context *context, const char *text, size_t size)
{
    if (!context || !text) return FOVKIT_ERROR_NULL;
    text_range rest = {text, text + size};
    if (size > 0 && text[size - 1] == '\0') rest.end--;
    if (size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0) rest.start += 3;
    fovkit_status status = read_header(&rest);
    if (status != FOVKIT_OK) return status;

    fovkit_variant choices[FOVKIT_ROUTINE_COUNT];
    for (fovkit_routine routine = 0; routine < FOVKIT_ROUTINE_COUNT; routine++)
        choices[routine] = fovkit_context_variant(context, routine);
    if (!read_choices(&rest, choices)) return FOVKIT_ERROR_DAMAGED;
    for (fovkit_routine routine = 0; routine < FOVKIT_ROUTINE_COUNT; routine++)
        fovkit_context_set_variant(context, routine, choices[routine]);
    return FOVKIT_OK;
}
