/* Runs a program as if it were a board on a cable.
 *
 *     pty LINK PROGRAM [ARGUMENT...]
 *
 * LINK becomes a symbolic link to a new pseudo-terminal, whose far end is the program's standard
 * input and output. */

#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#define _XOPEN_SOURCE 700

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

static void require(int succeeded, const char *what)
{
    if (!succeeded) {
        perror(what);
        exit(2);
    }
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: pty LINK PROGRAM [ARGUMENT...]\n", stderr);
        return 2;
    }
    int board = posix_openpt(O_RDWR | O_NOCTTY);
    require(board >= 0 && grantpt(board) == 0 && unlockpt(board) == 0, "pseudo-terminal");

    /* The port is held open, so that the program sees no hang-up between two users of it. */
    const char *name = ptsname(board);
    int port = open(name, O_RDWR | O_NOCTTY);
    struct termios settings;
    require(port >= 0 && tcgetattr(port, &settings) == 0, name);
    cfmakeraw(&settings);
    require(tcsetattr(port, TCSANOW, &settings) == 0, name);

    require(symlink(name, argv[1]) == 0, argv[1]);
    require(dup2(board, STDIN_FILENO) >= 0 && dup2(board, STDOUT_FILENO) >= 0, "dup2");
    execvp(argv[2], argv + 2);
    perror(argv[2]);
    return 2;
}
