/* The motion detector on QVGA at a shrink of 8, beside a simple one in plain C. That has one
 * threshold for all cells, and does nothing about light, shake or restless places. */
#include "bench.h"

enum { WIDTH = 320, HEIGHT = 240, SHRINK = 8, COLUMNS = WIDTH / SHRINK, ROWS = HEIGHT / SHRINK };
enum { CELLS = COLUMNS * ROWS, THRESHOLD = 20, MIN_CELLS = 16, FRAMES = 6, ROOM = 4 };

typedef struct {
    uint32_t sums[COLUMNS];
    uint16_t background[CELLS];
    uint8_t luma[CELLS], smooth[CELLS], mask[CELLS], other[CELLS], resting[CELLS];
    uint16_t waiting[CELLS / 2]; /* a fuller mask is a change of light */
    bool has_background;
} Plain;

/* The two take turns, since a Cortex-M0 has no room for both. */
static union {
    uint8_t ours[BYTELANE_DETECTOR_MEMORY(WIDTH, HEIGHT, SHRINK, 0)];
    Plain plain;
} memory;

/* Sums each field over a block's row, and weighs them once. */
PEER void plain_rgb565(Plain *p, const void *line) {
    const uint16_t *pixel = line;
    for (int x = 0; x < COLUMNS; x++) {
        uint32_t red = 0, green = 0, blue = 0;
        for (int i = 0; i < SHRINK; i++, pixel++) {
            red += *pixel >> 11;
            green += *pixel >> 5 & 63;
            blue += *pixel & 31;
        }
        p->sums[x] += 633 * red + 607 * green + 239 * blue;
    }
}

PEER void plain_yuyv(Plain *p, const void *line) {
    const uint8_t *pixel = line;
    for (int x = 0; x < COLUMNS; x++) {
        uint32_t sum = 0;
        for (int i = 0; i < SHRINK; i++, pixel += 2) sum += *pixel;
        p->sums[x] += 256 * sum;
    }
}

PEER void plain_push(Plain *p, bytelane_format format, const void *line, int y) {
    (format == BYTELANE_FORMAT_YUYV ? plain_yuyv : plain_rgb565)(p, line);
    if (y % SHRINK < SHRINK - 1) return;
    for (int x = 0; x < COLUMNS; x++) {
        p->luma[y / SHRINK * COLUMNS + x] = (uint8_t)((p->sums[x] + 8192) >> 14);
        p->sums[x] = 0;
    }
}

/* A 3x3 filter that combines down and then across, repeating the edges. */
#define FILTER(from, to, COMBINE, FINISH)                                            \
    for (int y = 0; y < ROWS; y++) {                                                 \
        const uint8_t *row = from + y * COLUMNS, *above = y ? row - COLUMNS : row;   \
        const uint8_t *below = y < ROWS - 1 ? row + COLUMNS : row;                   \
        unsigned centre = COMBINE(above[0], row[0], below[0]), left = centre;        \
        for (int x = 1; x <= COLUMNS; x++) {                                         \
            unsigned right = x < COLUMNS ? (unsigned)COMBINE(above[x], row[x], below[x]) : centre; \
            to[y * COLUMNS + x - 1] = (uint8_t)FINISH(COMBINE(left, centre, right)); \
            left = centre, centre = right;                                           \
        }                                                                            \
    }
#define WEIGH(a, b, c) ((a) + 2 * (b) + (c))
#define SIXTEENTH(sum) (((sum) + 8) >> 4)
#define ANY(a, b, c) ((a) | (b) | (c))
#define ALL(a, b, c) ((a) & (b) & (c))

static inline int distance(int a, int b) {
    return a > b ? a - b : b - a;
}

static inline uint16_t approach(uint32_t level, uint32_t luma, uint32_t rate) {
    uint32_t target = luma << 8;
    if (level < target) return (uint16_t)(level + (((target - level) * rate + 65535) >> 16));
    return (uint16_t)(level - (((level - target) * rate + 65535) >> 16));
}

/* Wipes the region that holds cell first from other. */
static bytelane_region flood(Plain *p, int first) {
    int left = COLUMNS, right = 0, top = first / COLUMNS, bottom = top, area = 0, count = 1;
    p->waiting[0] = (uint16_t)(top << 8 | first % COLUMNS), p->other[first] = 0;
    for (; count > 0; area++) {
        int x = p->waiting[--count] & 255, y = p->waiting[count] >> 8;
        if (x < left) left = x;
        if (x > right) right = x;
        if (y > bottom) bottom = y;
        for (int v = y - (y > 0); v <= y + (y < ROWS - 1); v++)
            for (int u = x - (x > 0); u <= x + (x < COLUMNS - 1); u++)
                if (p->other[v * COLUMNS + u]) p->other[v * COLUMNS + u] = 0, p->waiting[count++] = (uint16_t)(v << 8 | u);
    }
    return (bytelane_region){left, top, right + 1 - left, bottom + 1 - top, area};
}

PEER size_t plain_finish(Plain *p, bytelane_region *list) {
    FILTER(p->luma, p->smooth, WEIGH, SIXTEENTH)
    for (int i = 0; i < CELLS; i++) p->mask[i] = distance((p->background[i] + 128) >> 8, p->smooth[i]) > THRESHOLD;
    FILTER(p->mask, p->other, ANY, )
    FILTER(p->other, p->mask, ALL, )
    int selected = 0;
    for (int i = 0; i < CELLS; i++) selected += p->mask[i];
    uint32_t rate = 2048;
    if (!p->has_background || selected > CELLS / 2) memset(p->mask, 0, CELLS), rate = 65535;
    p->has_background = true;

    static const uint8_t limits[] = {7, 10, 12, 15};
    uint8_t *moved = p->luma;
    for (int y = 0, i = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++, i++) {
            p->background[i] = approach(p->background[i], p->smooth[i], p->mask[i] ? 64 : rate);
            moved[i] = distance(p->smooth[i], p->resting[i]) > limits[(x + y) & 3];
            if (moved[i]) p->resting[i] = p->smooth[i];
            p->other[i] = p->mask[i];
        }

    size_t listed = 0;
    for (int i = 0; i < CELLS; i++) {
        if (!p->other[i]) continue;
        bytelane_region r = flood(p, i);
        if (r.area < MIN_CELLS) continue;
        uint8_t moves = 0;
        for (size_t y = r.y; y < r.y + r.height && !moves; y++)
            for (size_t x = r.x; x < r.x + r.width; x++) moves |= moved[y * COLUMNS + x];
        for (size_t y = r.y; y < r.y + r.height && !moves; y++)
            for (size_t at = y * COLUMNS + r.x; at < y * COLUMNS + r.x + r.width; at++)
                p->background[at] = approach(p->background[at], p->resting[at], 32768);
        if (moves && listed < ROOM)
            list[listed++] = (bytelane_region){8 * r.x, 8 * r.y, 8 * r.width, 8 * r.height, 64 * r.area};
    }
    return listed;
}

/* A noisy slope, which two dark figures cross from the second frame on. */
static void capture(uint16_t *line, bytelane_format format, int frame, int y) {
    for (int x = 0; x < WIDTH; x++) {
        bool first = (unsigned)(x - 12 * frame) < 40 && (unsigned)(y - 50) < 110;
        bool second = (unsigned)(x - 260 + 10 * frame) < 30 && (unsigned)(y - 120) < 80;
        unsigned noise = (unsigned)((frame * HEIGHT + y) * WIDTH + x) * 2654435761u >> 28;
        unsigned luma = (frame > 0 && (first || second) ? 30 : 110 + x / 4) + noise;
        line[x] = (uint16_t)(format == BYTELANE_FORMAT_YUYV ? luma | 0x8000 : luma >> 3 << 11 | luma >> 2 << 5 | luma >> 3);
    }
}

/* Returns how deep the stack below the caller has been used since the last call, and marks it again. */
__attribute__((noipa)) static uint32_t stack_used(void) {
    enum { WORDS = 240, MARK = 0x5AFE57AC };
    volatile uint32_t *top = __builtin_dwarf_cfa();
    uint32_t depth = 0;
    /* This function's own frame is in the first words. */
    for (int word = 12; word <= WORDS; word++) {
        if (top[-word] != MARK) depth = 4 * word;
        top[-word] = MARK;
    }
    return depth;
}

static uint32_t our_stack;

/* The instructions for the last frame, which comes a line at a time. */
static uint32_t run(bool ours, bytelane_format format, bytelane_region *list) {
    static uint16_t line[WIDTH] ALIGNED;
    bytelane_detector *detector;
    bytelane_found found;
    uint32_t count = 0;
    memset(&memory, 0, sizeof memory);
    memset(list, 0, ROOM * sizeof *list);
    if (ours && bytelane_detector_init(&detector, memory.ours, sizeof memory.ours, WIDTH, HEIGHT, format, SHRINK, 0))
        return 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        count = 0;
        stack_used();
        for (int y = 0; y < HEIGHT; y++) {
            capture(line, format, frame, y);
            count += ours ? INSTRUCTIONS(bytelane_detector_push_rows(detector, line, sizeof line, 1))
                          : INSTRUCTIONS(plain_push(&memory.plain, format, line, y));
        }
        count += ours ? INSTRUCTIONS(bytelane_detector_finish(detector, list, ROOM, &found))
                      : INSTRUCTIONS(plain_finish(&memory.plain, list));
        if (ours) our_stack = stack_used();
    }
    return count;
}

/* Whether both are boxes, and their sides are at most a cell apart. */
static bool is_near(bytelane_region a, bytelane_region b) {
    return a.area > 0 && b.area > 0 && distance(a.x, b.x) <= SHRINK && distance(a.y, b.y) <= SHRINK &&
        distance(a.x + a.width, b.x + b.width) <= SHRINK && distance(a.y + a.height, b.y + b.height) <= SHRINK;
}

void count_detector(void) {
    for (int yuyv = 0; yuyv < 2; yuyv++) {
        bytelane_format format = yuyv ? BYTELANE_FORMAT_YUYV : BYTELANE_FORMAT_RGB565LE;
        bytelane_region ours[ROOM], plain[ROOM];
        uint32_t our_count = run(true, format, ours), plain_count = run(false, format, plain);
        bool agree = is_near(ours[0], plain[0]) && is_near(ours[1], plain[1]) && ours[2].area == 0;
        report("detector", yuyv ? "QVGA YUYV, by lines" : "QVGA RGB565, by lines", our_count, plain_count, 1, agree);
    }
    report("detector RAM", "memory and stack, in bytes", sizeof memory.ours + our_stack, 14 * 1024, 1, true);
}
