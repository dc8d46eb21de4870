/* Cortex-M: the vector table and the SysTick timer. */

#include <lariat.h>

#include "board.h"

#define CPACR (*(volatile uint32_t *)0xE000ED88)
#define SYSTICK_CONTROL (*(volatile uint32_t *)0xE000E010)
#define SYSTICK_RELOAD (*(volatile uint32_t *)0xE000E014)
enum { FPU_FULL_ACCESS = 0xF << 20, SYSTICK_INTERRUPTS_ON_CORE_CLOCK = 7 };

extern char stack_top[];
static bool (*volatile on_tick)(void);

void reset(void) {
#ifdef __ARM_FP
    CPACR |= FPU_FULL_ACCESS;
    __asm__ volatile("dsb\n isb");
#endif
    board_start();
}

static void fault(void) { board_exit(99); }

static void systick(void) {
    if (on_tick && !on_tick()) on_tick = 0;
}

__attribute__((section(".start"), used)) static const struct {
    void *stack;
    void (*handlers[15])(void);
} vectors = {stack_top, {reset, fault, fault, [14] = systick}};

void board_run_timer(bool (*tick)(void)) {
    on_tick = tick;
    SYSTICK_RELOAD = 10000;
    SYSTICK_CONTROL = SYSTICK_INTERRUPTS_ON_CORE_CLOCK;
    while (on_tick) __asm__ volatile("wfi" ::: "memory");
    SYSTICK_CONTROL = 0;
}

uintptr_t board_semihost(uintptr_t operation, const void *argument) {
    register uintptr_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

uint32_t lariat_log_lock(void) {
    uint32_t primask;
    __asm__ volatile("mrs %0, primask\n cpsid i" : "=r"(primask)::"memory");
    return primask;
}

void lariat_log_unlock(uint32_t primask) {
    __asm__ volatile("msr primask, %0" ::"r"(primask) : "memory");
}
