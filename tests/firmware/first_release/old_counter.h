/* `lariat compile` wrote this 1-state monitor. To run it:
 *
 *     #include <lariat.h>
 *
 *     lariat_model model;
 *     lariat_counter_monitor monitor;
 *     if (lariat_counter_model_load(&model, old_counter_image, sizeof old_counter_image, OLD_COUNTER_ALPHABET) != LARIAT_OK) { ... }
 *     lariat_counter_monitor_init(&monitor, &model);
 *     if (lariat_counter_monitor_step(&monitor, OLD_COUNTER_ENTER) >= LARIAT_VIOLATED) { ... }
 */

#ifndef OLD_COUNTER_INCLUDED
#define OLD_COUNTER_INCLUDED

#include <stdint.h>

/* The fingerprint of the letters' names and order. */
#define OLD_COUNTER_ALPHABET 0x63f7aaafu

/* Events. */
#define OLD_COUNTER_ENTER 0u /* "enter" */
#define OLD_COUNTER_LEAVE 1u /* "leave" */
#define OLD_COUNTER_SLEEP 2u /* "sleep" */

/* States, to start a monitor in. */
#define OLD_COUNTER_STATE_AWAKE 0u /* "awake" */

static const uint8_t old_counter_image[59] = {
    0x89, 0x4c, 0x41, 0x52, 0x01, 0x00, 0x03, 0x01, 0x3b, 0x00, 0x00, 0x00, 0xaf, 0xaa, 0xf7, 0x63,
    0x01, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x7f, 0x00, 0x00, 0x00,
    0x03, 0x00, 0x06, 0x00, 0x06, 0x00, 0x08, 0x00, 0x0a, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
    0x05, 0x05, 0x00, 0x06, 0x04, 0x00, 0x00, 0x16, 0xb4, 0x36, 0x24,
};

#endif
