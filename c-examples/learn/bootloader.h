/* The command handler of a bootloader that takes firmware updates from a logged-in host. */

#ifndef BOOTLOADER_H
#define BOOTLOADER_H

#include <stdbool.h>
#include <stdint.h>

enum command { LOGIN, BAD_KEY, ERASE, WRITE, COMMIT, LOGOUT, TICK, COMMAND_COUNT };

struct bootloader {
    uint8_t ticks_left; /* of the session; 0 when nobody is logged in */
    uint8_t bad_keys;
    enum { NO_UPDATE, SLOT_ERASED, SLOT_WRITTEN } update;
};

void bootloader_reset(struct bootloader *loader);

/* Carries out a command from the host, or a timer's tick, and gives the reply. */
const char *bootloader_handle(struct bootloader *loader, enum command command);

#endif
