/* `lariat compile` wrote this 2-state monitor. To run it:
 *
 *     #include <lariat.h>
 *
 *     lariat_model model;
 *     lariat_mealy_monitor monitor;
 *     if (lariat_mealy_model_load(&model, old_mealy_image, sizeof old_mealy_image, OLD_MEALY_ALPHABET) != LARIAT_OK) { ... }
 *     lariat_mealy_monitor_init(&monitor, &model);
 *     if (lariat_mealy_monitor_step(&monitor, OLD_MEALY_IN_PRESS, OLD_MEALY_OUT_ON) >= LARIAT_VIOLATED) { ... }
 */

#ifndef OLD_MEALY_INCLUDED
#define OLD_MEALY_INCLUDED

#include <stdint.h>

/* The fingerprint of the letters' names and order. */
#define OLD_MEALY_ALPHABET 0xc97a0143u

/* Inputs. */
#define OLD_MEALY_IN_PRESS 0u /* "press" */
#define OLD_MEALY_IN_WAIT 1u /* "wait" */

/* Outputs. */
#define OLD_MEALY_OUT_ON 0u /* "on" */
#define OLD_MEALY_OUT_OFF 1u /* "off" */

/* States, to start a monitor in. */
#define OLD_MEALY_STATE_DARK 0u /* "dark" */
#define OLD_MEALY_STATE_LIT 1u /* "lit" */

static const uint8_t old_mealy_image[58] = {
    0x89, 0x4c, 0x41, 0x52, 0x01, 0x00, 0x04, 0x01, 0x3a, 0x00, 0x00, 0x00, 0x43, 0x01, 0x7a, 0xc9,
    0x02, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x7f, 0x00, 0x00, 0x00,
    0x02, 0x00, 0x04, 0x00, 0x04, 0x00, 0x06, 0x00, 0x00, 0x00, 0x00, 0x00, 0x02, 0x00, 0x00, 0x00,
    0x01, 0x01, 0x02, 0x00, 0x00, 0x00, 0xce, 0x7b, 0xc9, 0x3d,
};

#endif
