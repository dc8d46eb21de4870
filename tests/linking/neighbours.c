/* Lariat leaves the program its own maths, and works beside another Rust library. */

#include <errno.h>
#include <lariat.h>
#include <lariat_learn.h>
#include <math.h>

int neighbour_survives_a_panic(void);

int main(void) {
    volatile double zero = 0, one = 1;
    lariat_cancellation *stop;

    errno = 0;
    if (!isnan(fmod(one, zero)) || errno != EDOM) return 1;
    errno = 0;
    if (!isnan(sqrt(-one)) || errno != EDOM) return 2;
    if (lariat_cancellation_new(&stop) != LARIAT_OK) return 3;
    lariat_cancellation_free(stop);
    return neighbour_survives_a_panic() ? 0 : 4;
}
