/* Tests a hand-written debouncer against models/debounce.dot, as firmware could at start-up: with
 * no heap, and no buffer for the random words. */

#include <lariat.h>
#include <stdio.h>

#include "debounce.h"

struct button {
    bool is_down;
    uint8_t contrary; /* samples in a row that disagree with is_down */
    bool has_bug;
};

static void reset(void *context) {
    struct button *button = context;
    button->is_down = false;
    button->contrary = 0;
}

static uint32_t step(void *context, uint32_t sample) {
    struct button *button = context;
    if ((sample == DEBOUNCE_IN_HIGH) == button->is_down) {
        if (!(button->has_bug && button->is_down)) button->contrary = 0;
        return DEBOUNCE_OUT_QUIET;
    }
    if (++button->contrary < (button->is_down ? 2 : 3)) return DEBOUNCE_OUT_QUIET;
    button->contrary = 0;
    button->is_down = !button->is_down;
    return button->is_down ? DEBOUNCE_OUT_PRESS : DEBOUNCE_OUT_RELEASE;
}

static const lariat_selftest_options options = {
    .epsilon = 0.01f, .delta = 0.001f, .mean_length = 12, .seed = 1,
};

static lariat_status test(bool has_bug, lariat_mismatch *mismatch) {
    struct button button = {.has_bug = has_bug};
    const lariat_device device = {reset, step, &button};
    return lariat_selftest(&device, debounce_image, sizeof debounce_image, DEBOUNCE_ALPHABET,
                           &options, mismatch);
}

int main(void) {
    uint32_t words;
    if (lariat_sample_size(options.epsilon, options.delta, 0, &words) != LARIAT_OK) return 1;
    if (test(false, NULL) != LARIAT_OK) return 1;
    printf("the right debouncer passes %u random words\n", (unsigned)words);

    lariat_mismatch mismatch;
    if (test(true, &mismatch) != LARIAT_VIOLATED) return 1;
    printf("the faulty one fails after:");
    for (size_t i = 0; i < mismatch.length; i++) {
        uint32_t sample;
        bool ended;
        if (lariat_sampler_next(&mismatch.replay, &sample, &ended) != LARIAT_OK || ended) return 1;
        printf(sample == DEBOUNCE_IN_HIGH ? " high" : " low");
    }
    printf("\n");
    return mismatch.expected == DEBOUNCE_OUT_QUIET && mismatch.observed == DEBOUNCE_OUT_RELEASE ? 0 : 1;
}
