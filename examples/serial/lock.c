/* A door lock that takes one command a line, on its standard input and output.
 *
 * On a board, these are the UART. On a desk, pty.c gives it a port. */

#include <stdio.h>
#include <string.h>

static enum { LOCKED, UNLOCKED, OPEN, ALARM } state;

/* Returns the reply, or NULL for none. */
static const char *handle(const char *command)
{
    if (strcmp(command, "reset") == 0) {
        state = LOCKED;
        return "ready";
    }
    if (state == ALARM)
        return "alarm";
    if (strcmp(command, "badge") == 0 && state != OPEN) {
        state = UNLOCKED;
        return "click";
    }
    if (strcmp(command, "open") == 0 && state != OPEN) {
        state = state == UNLOCKED ? OPEN : ALARM;
        return state == OPEN ? "opened" : "alarm";
    }
    if (strcmp(command, "close") == 0 && state == OPEN) {
        state = LOCKED;
        return "locked";
    }
    return state == OPEN && strcmp(command, "badge") == 0 ? NULL : "ignored";
}

int main(void)
{
    char line[32];
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\r\n")] = '\0';
        const char *reply = handle(line);
        if (reply) {
            printf("%s\r\n", reply);
            fflush(stdout);
        }
    }
    return 0;
}
