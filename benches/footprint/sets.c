/* Runs sets on their traces under QEMU, and counts the instructions of every call. With `-icount`
 * the board's timer advances by the same amount for each instruction, so it serves as the counter.
 *
 * sets.py writes the file `cases.bin`: for each case a `struct job`, the image, and the rows. */

#include <lariat.h>

#include "board/board.h"
#include "print.h"

#define OUT_OF_LINE __attribute__((noipa))

enum { SYS_OPEN = 1, SYS_READ = 6, MODE_READ_BINARY = 1, PAINT = 0x5A5A5A5A };
enum { STAMPED, PERIODIC, LETTERS };

struct job {
    uint32_t is_wide, call, image_bytes, row_words, rows;
};

/* Every call that is measured takes up to three words, and gives one. */
typedef void any_function(void);
typedef uint32_t call(void *monitor, uintptr_t inputs, uint32_t stamp);

static uint32_t image[2560], buffer[256];
static union {
    lariat_set_monitor compact;
    lariat_wide_set_monitor wide;
    uint32_t room[512];
} monitor;
static uintptr_t file;
static uint32_t empty_ticks, thousand_ticks;
extern uint32_t bss_end[];

#ifdef __riscv
#define TIMER (*(volatile uint32_t *)0x0200BFF8)
#define START_TIMER()
#define STACK_POINTER "mv %0, sp"
#else
#define SYSTICK ((volatile uint32_t *)0xE000E010)
#define TIMER (0 - SYSTICK[2])
#define START_TIMER() (SYSTICK[1] = 0xFFFFFF, SYSTICK[2] = 0, SYSTICK[0] = 5)
#define STACK_POINTER "mov %0, sp"
#endif

static OUT_OF_LINE uint32_t empty(void) { return 0; }

static OUT_OF_LINE uint32_t thousand_more(void) {
    __asm__ volatile(".rept 1000\n nop\n .endr");
    return 0;
}

/* The control of the method: it must be counted as exactly this. */
static OUT_OF_LINE uint32_t seven_more(void) {
    __asm__ volatile(".rept 7\n nop\n .endr");
    return 0;
}

static lariat_status verdict;
static volatile uint32_t *stack_at_call;

static OUT_OF_LINE uint32_t ticks(any_function *function, uintptr_t inputs, uint32_t stamp) {
    __asm__ volatile(STACK_POINTER : "=r"(stack_at_call));
    uint32_t before = TIMER;
    verdict = ((call *)function)(&monitor, inputs, stamp);
    return (TIMER - before) & 0xFFFFFF;
}

static uint32_t instructions(any_function *function, uintptr_t inputs, uint32_t stamp) {
    uint64_t net = ticks(function, inputs, stamp) - empty_ticks;
    return (uint32_t)((net * 1000 + thousand_ticks / 2) / thousand_ticks);
}

static bool read_bytes(void *to, uint32_t count) {
    const uintptr_t request[] = {file, (uintptr_t)to, count};
    return board_semihost(SYS_READ, request) == 0;
}

static bool start(const struct job *job) {
    const size_t inputs_size = 4 * job->row_words;
    lariat_model model;
    if (job->image_bytes > sizeof image || !read_bytes(image, job->image_bytes)) return false;
    if (job->is_wide) {
        lariat_wide_set_model_load(&model, image, job->image_bytes, LARIAT_ANY_ALPHABET, inputs_size);
        return lariat_wide_set_monitor_init(&monitor.wide, sizeof monitor, &model) == LARIAT_OK;
    }
    lariat_set_model_load(&model, image, job->image_bytes, LARIAT_ANY_ALPHABET, inputs_size);
    return lariat_set_monitor_init(&monitor.compact, sizeof monitor, &model) == LARIAT_OK;
}

static bool run(const struct job *job) {
    static any_function *const calls[2][3] = {
        {(any_function *)lariat_set_monitor_step_at, (any_function *)lariat_set_monitor_tick,
         (any_function *)lariat_set_monitor_step},
        {(any_function *)lariat_wide_set_monitor_step_at,
         (any_function *)lariat_wide_set_monitor_tick,
         (any_function *)lariat_wide_set_monitor_step}};
    const uint32_t batch = sizeof buffer / 4 / job->row_words;
    uint32_t total = 0, worst = 0, violations = 0, first = 0;
    volatile uint32_t *word;

    if (!start(job)) return false;
    for (word = bss_end; word < stack_at_call - 16; word++) *word = PAINT;
    for (uint32_t row = 0; row < job->rows; row++) {
        const uint32_t left = job->rows - row, *inputs = &buffer[row % batch * job->row_words];
        if (row % batch == 0 && !read_bytes(buffer, 4 * job->row_words * (left < batch ? left : batch))) {
            return false;
        }
        uintptr_t argument = job->call == LETTERS ? *inputs : (uintptr_t)inputs;
        uint32_t count = instructions(calls[job->is_wide][job->call], argument, row);
        if (verdict > LARIAT_VIOLATED) return false;
        if (verdict == LARIAT_VIOLATED && violations++ == 0) first = row;
        total += count;
        worst = count > worst ? count : worst;
    }
    for (word = bss_end; *word == PAINT; word++) {}
    print_hex("", total);
    print_hex("", worst);
    print_hex("", (uint32_t)(stack_at_call - word) * 4);
    print_hex("", violations);
    print_hex("", first);
    return true;
}

int main(void) {
    static const char name[] = "cases.bin";
    const uintptr_t open[] = {(uintptr_t)name, MODE_READ_BINARY, sizeof name - 1};
    struct job job;

    file = board_semihost(SYS_OPEN, open);
    START_TIMER();
    ticks((any_function *)empty, 0, 0);
    empty_ticks = ticks((any_function *)empty, 0, 0);
    thousand_ticks = ticks((any_function *)thousand_more, 0, 0) - empty_ticks;
    if (instructions((any_function *)seven_more, 0, 0) != 7) return 2;
    while (read_bytes(&job, sizeof job)) {
        if (!run(&job)) return 1;
    }
    return 0;
}
