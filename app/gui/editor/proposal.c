#include "app/gui/editor/proposal.h"

#include "app/gui/editor/words.h"
#include "engine/asm/asm.h"

enum { MOST_PROPOSALS = 60 };

G_DEFINE_FINAL_TYPE_WITH_CODE(ZpProposal, zp_proposal, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROPOSAL, NULL))

typedef struct {
    const char *typed;
    GPtrArray *proposals;
    bool whole; /* what is typed is itself one of the words */
} Offer;

static bool fits(Offer *offer, const char *word) {
    if (g_ascii_strncasecmp(word, offer->typed, strlen(offer->typed)) != 0)
        return false;
    offer->whole |= g_str_equal(word, offer->typed);
    for (guint i = 0; i < offer->proposals->len; i++)
        if (g_str_equal(ZP_PROPOSAL(offer->proposals->pdata[i])->word, word))
            return false;
    return offer->proposals->len < MOST_PROPOSALS;
}

/* Takes over `meaning`. */
static void add(Offer *offer, const char *word, char *meaning) {
    ZpProposal *proposal = g_object_new(zp_proposal_get_type(), NULL);
    proposal->word = g_strdup(word);
    proposal->meaning = meaning;
    g_ptr_array_add(offer->proposals, proposal);
}

static void offer_references(Offer *offer, ReferenceKind kind) {
    size_t count;
    const Reference *references = reference_all(&count);
    for (size_t i = 0; i < count; i++)
        if (references[i].kind == kind && fits(offer, references[i].name))
            add(offer, references[i].name, g_strdup(reference_title(&references[i])));
}

static void offer_directives(Offer *offer) {
    offer_references(offer, REFERENCE_DIRECTIVE);
    g_auto(GStrv) names = asm_directive_names();
    for (char **name = names; *name; name++)
        if (fits(offer, *name))
            add(offer, *name, NULL);
}

static void offer_symbols(Offer *offer, const Program *program) {
    for (size_t i = 0; program && i < program->symbol_count; i++) {
        const ProgramSymbol *symbol = &program->symbols[i];
        if (symbol->module >= 0 && fits(offer, symbol_short_name(symbol)))
            add(offer, symbol_short_name(symbol), symbol_summary(symbol));
    }
}

void proposals_fill(GListStore *store, const Program *program, const GtkTextIter *start,
                    const char *typed, bool asked) {
    GtkTextIter margin = *start;
    gtk_text_iter_set_line_offset(&margin, 0);
    g_autofree char *before = gtk_text_iter_get_text(&margin, start);
    g_autoptr(GPtrArray) proposals = g_ptr_array_new_with_free_func(g_object_unref);
    Offer offer = {typed, proposals};

    if (*typed == '.')
        offer_directives(&offer);
    else if (!g_regex_match_simple("^\\s*([@\\w]*:)?\\s*$", before, 0, 0))
        offer_symbols(&offer, program);
    else if (asked) /* three letters are quicker typed than chosen */
        offer_references(&offer, REFERENCE_INSTRUCTION);
    if (asked || !offer.whole)
        g_list_store_splice(store, 0, 0, proposals->pdata, proposals->len);
}

static void zp_proposal_finalize(GObject *object) {
    g_free(ZP_PROPOSAL(object)->word);
    g_free(ZP_PROPOSAL(object)->meaning);
    G_OBJECT_CLASS(zp_proposal_parent_class)->finalize(object);
}

static void zp_proposal_class_init(ZpProposalClass *class) {
    G_OBJECT_CLASS(class)->finalize = zp_proposal_finalize;
}

static void zp_proposal_init(G_GNUC_UNUSED ZpProposal *self) {
}
