/* The loops of colouring that visit every edge: making the graph, simplify, and first-fit.
 *
 * Each does what its Python counterpart does, which serves where this file could not be compiled.
 * No rule of the allocator is here: weights and permitted registers come as tables.
 */

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || __SIZEOF_POINTER__ != 8
#error "This needs a little-endian 64-bit machine."
#endif

#define REMOVED ((int64_t)1 << 62)
#define WORD 2 /* bytes */

static uint64_t read_bits(const uint8_t *from)
{
    uint64_t bits;
    memcpy(&bits, from, sizeof bits);
    return bits;
}

/* Set both bits of each edge of some Runs. A row of the matrix has `width` bytes. */
void join(uint8_t *matrix, int64_t width, const int64_t *nodes, const int64_t *others,
          const int64_t *first, const int64_t *lengths, int64_t count)
{
    for (int64_t run = 0; run < count; run++) {
        uint64_t node = nodes[run];
        for (int64_t at = first[run], stop = at + lengths[run]; at < stop; at++) {
            uint64_t other = others[at];
            matrix[node * width + other / 8] |= 1 << other % 8;
            matrix[other * width + node / 8] |= 1 << node % 8;
        }
    }
}

/* Find where each row's columns end, and write them too unless `columns` is null. */
void list_rows(const uint8_t *matrix, int64_t width, int64_t rows, int64_t *ends, uint16_t *columns)
{
    for (int64_t row = 0, count = 0; row < rows; ends[row++] = count)
        for (int64_t at = 0; at < width; at += 8) {
            uint64_t bits = read_bits(matrix + row * width + at);
            if (!columns)
                count += bits ? __builtin_popcountll(bits) : 0;
            for (; columns && bits; bits &= bits - 1)
                columns[count++] = 8 * at + __builtin_ctzll(bits);
        }
}

/* Compressed sparse rows, as in graph.py. */
typedef struct {
    const int64_t *bounds;
    const void *columns;
    int64_t column_bytes;
} Graph;

static int64_t column(Graph graph, int64_t edge)
{
    if (graph.column_bytes == 2)
        return ((const uint16_t *)graph.columns)[edge];
    return ((const uint32_t *)graph.columns)[edge];
}

/* See _Simplifier in colour/order.py. `removed` starts with `count` easy nodes, and receives the others.
 * `denied` has a row of `shapes` weights for the shape of each node that is removed. */
void simplify(const Graph *graphs, int64_t graph_count, const int64_t *shape, const int64_t *denied,
              int64_t shapes, int64_t *excess, const int64_t *blocked, int64_t blocked_count,
              int64_t *removed, int64_t count)
{
    for (int64_t done = 0, cheapest = 0;; done++) {
        while (done == count) {
            if (cheapest == blocked_count)
                return;
            int64_t node = blocked[cheapest++];
            if (excess[node] < REMOVED / 2) {
                excess[node] = REMOVED;
                removed[count++] = node;
            }
        }
        int64_t node = removed[done];
        const int64_t *fall = denied + shape[node] * shapes;
        for (int64_t which = 0; which < graph_count; which++) {
            Graph graph = graphs[which];
            int64_t stop = graph.bounds[node + 1];
            for (int64_t edge = graph.bounds[node]; edge < stop; edge++) {
                int64_t other = column(graph, edge);
                excess[other] -= fall[shape[other]];
                if (excess[other] <= 0) {
                    excess[other] = REMOVED;
                    removed[count++] = other;
                }
            }
        }
    }
}

/* The rows of an Occupancy. A register has `unit` bytes, and its cell a bit for each word. */
typedef struct {
    uint8_t *cells;
    int64_t stride, registers, unit, cell_bytes;
} Rows;

static uint64_t lowest_bits(int64_t count)
{
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

static uint64_t taken_words(Rows rows, int64_t node, int64_t reg)
{
    const uint8_t *cell = rows.cells + node * rows.stride + reg * rows.cell_bytes;
    return read_bits(cell) & lowest_bits(8 * rows.cell_bytes);
}

static bool has(const uint8_t *set, int64_t reg)
{
    return set[reg / 8] >> reg % 8 & 1;
}

static int64_t first_free(Rows rows, int64_t node, const uint8_t *among, int64_t length)
{
    for (int64_t last = 0, gap = 0; last < rows.registers; last++) {
        gap = taken_words(rows, node, last) ? 0 : gap + 1;
        if (gap >= length && has(among, last + 1 - length))
            return (last + 1 - length) * rows.unit;
    }
    return -1;
}

static int64_t first_free_words(Rows rows, int64_t node, const uint8_t *among, int64_t length,
                                int64_t align)
{
    int64_t empty = -1;
    for (int64_t reg = 0; reg < rows.registers; reg++) {
        if (!has(among, reg))
            continue;
        uint64_t taken = taken_words(rows, node, reg);
        if (!taken && empty < 0)
            empty = reg * rows.unit;
        for (int64_t word = 0; taken && (word + length) * WORD <= rows.unit; word += align)
            if (!(taken >> word & lowest_bits(length)))
                return reg * rows.unit + word * WORD;
    }
    return empty;
}

/* Cells are written eight bytes at a time. What that adds is zero, and a row has padding for it. */
static void mark(Rows rows, Graph graph, int64_t node, int64_t place, int64_t size)
{
    int64_t start = place % rows.unit / WORD, end = (place % rows.unit + size + WORD - 1) / WORD;
    int64_t bytes = (end * WORD + rows.unit - 1) / rows.unit * rows.cell_bytes;
    if (end * WORD >= rows.unit) /* A variable that reaches the last word blocks all of them. */
        start = 0, end = 8 * bytes;
    for (int64_t at = 0; at < bytes; at += 8, end -= 64) {
        uint8_t *cells = rows.cells + place / rows.unit * rows.cell_bytes + at;
        uint64_t words = lowest_bits(end) - lowest_bits(start);
        int64_t stop = graph.bounds[node + 1];
        for (int64_t edge = graph.bounds[node]; edge < stop; edge++) {
            uint8_t *cell = cells + column(graph, edge) * rows.stride;
            uint64_t both = read_bits(cell) | words;
            memcpy(cell, &both, sizeof both);
        }
    }
}

/* See Occupancy.fill. `among` says for each of `nodes` which of the bit `sets` it may start in.
 * Return how many were tried. The place of one that found none is -1. */
int64_t fill(Rows rows, Graph graph, const int64_t *nodes, int64_t count, const uint8_t *sets,
             const int64_t *among, const int64_t *sizes, const int64_t *aligns, bool gives_up,
             int64_t *places)
{
    for (int64_t at = 0; at < count; at++) {
        int64_t node = nodes[at], size = sizes[node], align = aligns[node];
        const uint8_t *set = sets + among[at] * ((rows.registers + 7) / 8);
        if (align)
            places[at] = first_free_words(rows, node, set, (size + WORD - 1) / WORD, align);
        else
            places[at] = first_free(rows, node, set, (size + rows.unit - 1) / rows.unit);
        if (places[at] >= 0)
            mark(rows, graph, node, places[at], size);
        else if (gives_up)
            return at + 1;
    }
    return count;
}
