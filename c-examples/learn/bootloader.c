/* This handler has a bug, which ../learn.c finds without reading it. */

#include "bootloader.h"

enum { SESSION_TICKS = 3, MAX_BAD_KEYS = 3 };

void bootloader_reset(struct bootloader *loader) {
    *loader = (struct bootloader){.update = NO_UPDATE};
}

static const char *log_in(struct bootloader *loader, bool key_is_right) {
    if (loader->ticks_left > 0) return "busy";
    if (loader->bad_keys == MAX_BAD_KEYS) return "locked";
    if (!key_is_right) {
        loader->bad_keys++;
        return "denied";
    }
    loader->bad_keys = 0;
    loader->ticks_left = SESSION_TICKS;
    return "granted";
}

const char *bootloader_handle(struct bootloader *loader, enum command command) {
    bool in_session = loader->ticks_left > 0;

    switch (command) {
    case LOGIN:
    case BAD_KEY:
        return log_in(loader, command == LOGIN);
    case ERASE:
        if (!in_session) return "denied";
        loader->update = SLOT_ERASED;
        return "ready";
    case WRITE: /* Only a session can start an update, so there is no need to look again. */
        if (loader->update == NO_UPDATE) return "denied";
        loader->update = SLOT_WRITTEN;
        return "flashed";
    case COMMIT:
        if (!in_session || loader->update != SLOT_WRITTEN) return "denied";
        loader->update = NO_UPDATE;
        return "installed";
    case LOGOUT:
        if (!in_session) return "denied";
        loader->ticks_left = 0;
        loader->update = NO_UPDATE;
        return "closed";
    case TICK:
        return in_session && --loader->ticks_left == 0 ? "closed" : "none";
    default:
        return "denied";
    }
}
