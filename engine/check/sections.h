/* The steps of contract_parse(), in the order in which they run. */
#pragma once

#include "engine/check/compile.h"

typedef struct {
    Contract *contract;
    IniFile *file;
    Diagnostics *diagnostics; /* of this parse alone */
} ContractParse;

/* Adds an error, unless there is one already: later ones would mostly follow from the first. */
void parse_refuse(ContractParse *parse, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool parse_failed(const ContractParse *parse);

/* The whole number at `key`, or `otherwise`. */
int parse_integer(ContractParse *parse, IniSection *section, const char *key, int low, int high,
                  int otherwise);

/* Steps over the entries of the section `[kind]`, if there is one. */
#define FOR_EACH_ENTRY(entry, parse, kind)                                                         \
    for (guint cursor_ = 0, once_ = 1; once_; once_ = 0)                                           \
        for (const IniEntry *(entry);                                                              \
             ((entry) = ini_section_next(ini_file_section((parse)->file, kind), NULL, &cursor_));)

/* The length of the values that start an [inputs] entry, before the words that describe it. */
size_t input_values_length(const char *text);

void parse_variables(ContractParse *parse);
void parse_rules(ContractParse *parse);
void parse_groups(ContractParse *parse);

/* `constants` is the set's section, or NULL where the contract has none. */
void parse_model(ContractParse *parse, Model *model, IniSection *constants);

void parse_examples(ContractParse *parse);
void parse_map(ContractParse *parse);
