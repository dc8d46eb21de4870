/* RISC-V on QEMU's `virt` machine: the entry point, the machine timer, and a little of libc. */

#include <lariat.h>

#include "board.h"

#define MTIMECMP (*(volatile uint64_t *)0x02004000)
#define MTIME (*(volatile uint64_t *)0x0200BFF8)
#define TIMER_INTERRUPT 0x80000007u
enum { MSTATUS_MIE = 1 << 3, MIE_MTIE = 1 << 7, PERIOD = 5000 };

static bool (*volatile on_tick)(void);

__attribute__((interrupt, aligned(4), used)) static void trap(void) {
    uint32_t cause;
    __asm__ volatile("csrr %0, mcause" : "=r"(cause));
    if (cause != TIMER_INTERRUPT) board_exit(99);
    MTIMECMP = MTIME + PERIOD;
    if (on_tick && !on_tick()) on_tick = 0;
}

__attribute__((naked, section(".start"))) void reset(void) {
    __asm__("la sp, stack_top\n la t0, trap\n csrw mtvec, t0\n j board_start");
}

void board_run_timer(bool (*tick)(void)) {
    on_tick = tick;
    __asm__ volatile("csrs mie, %0\n csrs mstatus, %1" ::"r"(MIE_MTIE), "r"(MSTATUS_MIE) : "memory");
    while (on_tick) __asm__ volatile("wfi" ::: "memory");
    __asm__ volatile("csrc mie, %0" ::"r"(MIE_MTIE));
}

/* The debugger looks for exactly these three instructions, within one page. */
__attribute__((noinline, aligned(16))) uintptr_t board_semihost(uintptr_t operation,
                                                                const void *argument) {
    register uintptr_t a0 __asm__("a0") = operation;
    register const void *a1 __asm__("a1") = argument;
    __asm__ volatile(".option push\n .option norvc\n"
                     "slli x0, x0, 0x1f\n ebreak\n srai x0, x0, 7\n .option pop"
                     : "+r"(a0) : "r"(a1) : "memory");
    return a0;
}

uint32_t lariat_log_lock(void) {
    uint32_t status;
    __asm__ volatile("csrrc %0, mstatus, %1" : "=r"(status) : "r"(MSTATUS_MIE) : "memory");
    return status & MSTATUS_MIE;
}

void lariat_log_unlock(uint32_t enabled) {
    __asm__ volatile("csrs mstatus, %0" ::"r"(enabled) : "memory");
}

void *memset(void *to, int byte, size_t count) {
    for (volatile char *at = to; count > 0; count--) *at++ = (char)byte;
    return to;
}

void *memcpy(void *to, const void *from, size_t count) {
    for (size_t i = 0; i < count; i++) ((volatile char *)to)[i] = ((const char *)from)[i];
    return to;
}
