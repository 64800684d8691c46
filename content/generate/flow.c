/* The blocks stand in one column, in the source's order. Branches forward go down the right side,
 * and loops go back up the left. */
#include "content/generate/parts.h"
#include "content/html.h"

#include <glib/gi18n-lib.h>

enum { BOX_WIDTH = 310, BOX_LETTERS = 40, ROW = 16, PADDING = 5, GAP = 16, MARGIN = 12 };
enum { LANE = 12, CAPTION_WIDTH = 52 };

#define INK "#23272e"
#define LINE_COLOUR "#566070"

typedef struct {
    uint16_t address;
    GPtrArray *rows;
    bool has_label, goes_on;
    Instruction last;
    uint16_t last_address;
    int top, bottom;
    int target, lane; /* the block that it jumps to, or -1 */
} Box;

static bool is_target(const Routine *routine, uint32_t address) {
    FOR_EACH (const Line, line, routine->source->lines) {
        Instruction jump = line_runs(line)
                               ? instruction_decode(line->range->bytes, line->range->address)
                               : (Instruction){0};
        if (instruction_jumps(&jump) && jump.operand == address)
            return true;
    }
    return false;
}

static void add_words(Pool *pool, Box *box, const char *code) {
    code = pool_take(pool, g_utf8_substring(code, 0, MIN(g_utf8_strlen(code, -1), BOX_LETTERS)));
    guint count = box->rows->len;
    const char *row = count > box->has_label ? box->rows->pdata[count - 1] : NULL;
    if (row && g_utf8_strlen(row, -1) + 3 + g_utf8_strlen(code, -1) <= BOX_LETTERS)
        box->rows->pdata[count - 1] = pool_print(pool, "%s · %s", row, code);
    else
        list_add(box->rows, code);
}

static GPtrArray *find_boxes(const Routine *routine) {
    Pool *pool = routine->pool;
    GPtrArray *boxes = pool_list(pool);
    Box *box = NULL;
    const char *label = routine->name;
    FOR_EACH (const Line, line, routine->source->lines) {
        if (line->own && line->label && *line->label)
            label = line->label;
        if (!line->own || !line_runs(line))
            continue;
        if (!box || label || is_target(routine, line->range->address)) {
            list_add(boxes, box = POOL_NEW(pool, Box));
            *box = (Box){line->range->address, pool_list(pool), label != NULL, .target = -1};
            if (label)
                list_add(box->rows, pool_print(pool, "%s:", label));
            label = NULL;
        }
        const char *code = pool_replace(pool, "\\s+", line->statement, " ");
        bool is_one = line->bytes == (int)line->range->size;
        int times = line->bytes / (int)line->range->size;
        add_words(pool, box,
                  is_one || line->range->span.line != line->range->call_site.line
                      ? code
                      : pool_print(pool, "%s ×%d", code, times));
        box->last = is_one ? instruction_decode(line->range->bytes, line->range->address)
                           : (Instruction){0};
        box->last_address = line->range->address;
        box->goes_on = instruction_goes_on(&box->last);
        if (!box->goes_on || box->last.mode == MODE_RELATIVE)
            box = NULL;
    }
    return boxes;
}

/* Shorter jumps get the inner lanes. `lanes` gets how many there are on the right, and the left. */
static void route(const GPtrArray *boxes, int lanes[2]) {
    FOR_EACH (Box, box, boxes)
        FOR_EACH (const Box, other, boxes)
            if (instruction_jumps(&box->last) && box->last.mnemonic != OP_JSR &&
                other->address == box->last.operand)
                box->target = (int)other_index;
    for (int length = 0; length < (int)boxes->len; length++)
        FOR_EACH (Box, box, boxes) {
            int from = (int)box_index, back = box->target <= from;
            if (box->target < 0 || ABS(box->target - from) != length)
                continue;
            int lane = 1;
            FOR_EACH (const Box, other, boxes)
                if (other->lane && (other->target <= (int)other_index) == back &&
                    MIN(other->target, (int)other_index) < MAX(box->target, from) + back &&
                    MAX(other->target, (int)other_index) + back > MIN(box->target, from))
                    lane = MAX(lane, other->lane + 1);
            box->lane = lane;
            lanes[back] = MAX(lanes[back], lane);
        }
}

static bool has_gap(const Routine *routine, const Box *box, GapKind kind) {
    const GArray *gaps = routine->proof->verdict->gaps;
    for (guint i = 0; i < gaps->len; i++)
        if (g_array_index(gaps, CoverageGap, i).address == box->last_address &&
            g_array_index(gaps, CoverageGap, i).kind == kind)
            return true;
    return false;
}

static void draw_arrow(GString *svg, const char *path, bool unused, int x, int y,
                       const char *head) {
    html_append(svg, "<path d=\"%s\" fill=\"none\" stroke=\"" LINE_COLOUR "\" stroke-width=\"1.4\"",
                path);
    g_string_append(svg, unused ? " stroke-dasharray=\"3 3\"/>\n" : "/>\n");
    html_append(svg, "<path d=\"M%d %d%sz\" fill=\"" LINE_COLOUR "\"/>\n", x, y, head);
}

static void draw_jump(const Routine *routine, GString *svg, const Box *box, const Box *target,
                      int left) {
    bool back = target->top <= box->top;
    int way = back ? -1 : 1, edge = back ? left : left + BOX_WIDTH;
    int from = box->bottom - 7, to = target->top + 7;
    const char *path =
        pool_print(routine->pool, "M%d %dH%dV%dH%d", edge, from,
                   edge + way * (CAPTION_WIDTH + (box->lane - 1) * LANE), to, edge + way * 6);
    draw_arrow(svg, path, has_gap(routine, box, GAP_NEVER_TAKEN), edge, to,
               back ? "l-7 -4v8" : "l7 -4v8");
    if (box->last.mode != MODE_RELATIVE)
        return;
    ReplayStep when_set = {.opcode = &opcodes[opcode_find(box->last.mnemonic, MODE_RELATIVE)],
                           .before.status = FLAG_ALL};
    html_append(svg,
                "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\" font-size=\"11\">%s=%d</text>\n",
                edge + way * (CAPTION_WIDTH / 2 + 4), from - 3,
                place_name(opcode_deciding_flag(when_set.opcode)), step_decides_yes(&when_set));
}

static void draw_box(GString *svg, const Box *box, int left) {
    const char *fill = box->last.mode == MODE_RELATIVE ? "#fdf1cf"
                       : box->last.mnemonic == OP_RTS  ? "#d9efdc"
                                                       : "#ffffff";
    html_append(
        svg,
        "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"5\" fill=\"%s\" stroke=\"" LINE_COLOUR
        "\"/>\n",
        left, box->top, BOX_WIDTH, box->bottom - box->top, fill);
    FOR_EACH (const char, row, box->rows)
        html_append(svg, "<text x=\"%d\" y=\"%d\" font-weight=\"%s\">%s</text>\n",
                    left + 2 * PADDING, box->top + PADDING + (int)row_index * ROW + 12,
                    box->has_label && !row_index ? "bold" : "normal", row);
}

const char *flow_diagram(const Routine *routine) {
    Pool *pool = routine->pool;
    const GPtrArray *boxes = find_boxes(routine);
    if (boxes->len < 2)
        return NULL;
    int lanes[2] = {0}, y = MARGIN;
    route(boxes, lanes);
    FOR_EACH (Box, box, boxes) {
        box->top = y;
        box->bottom = y + 2 * PADDING + (int)box->rows->len * ROW;
        y = box->bottom + GAP;
    }
    int left = MARGIN + (lanes[1] ? CAPTION_WIDTH + lanes[1] * LANE : 0);
    int width = left + BOX_WIDTH + MARGIN + (lanes[0] ? CAPTION_WIDTH + lanes[0] * LANE : 0);
    int height = y - GAP + MARGIN, middle = left + BOX_WIDTH / 2;
    GString *svg = pool_string(pool);
    html_append(
        svg,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
        "font-family=\"monospace\" font-size=\"12\" fill=\"" INK "\">\n"
        "<rect width=\"%d\" height=\"%d\" rx=\"8\" fill=\"#fbfaf7\"/>\n",
        width, height, width, height, width, height);
    FOR_EACH (const Box, box, boxes) {
        draw_box(svg, box, left);
        if (box->goes_on && box_index + 1 < boxes->len)
            draw_arrow(svg, pool_print(pool, "M%d %dv%d", middle, box->bottom, GAP - 6),
                       has_gap(routine, box, GAP_ALWAYS_TAKEN), middle, box->bottom + GAP,
                       "l-4 -7h8");
        if (box->target >= 0)
            draw_jump(routine, svg, box, boxes->pdata[box->target], left);
    }
    return g_string_append(svg, "</svg>\n")->str;
}
