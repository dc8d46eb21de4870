/* What is measured. The Makefile defines one SUBJECT_ name, and each supplies:
 *
 *   START()       true once it is ready
 *   STEP(letter)  one call, for an event whose bit 0 is `req` and bit 1 is `ack`; or
 *   WORK()        one call that does a whole job of WORK_UNITS units, and is true on success
 *   DEADLINE      if it monitors G(req -> F[0,DEADLINE] ack), which the harness then checks
 */

#include <lariat.h>

#define OUT_OF_LINE __attribute__((noipa))
#define START_LARIAT(kind, name, NAME)                                                    \
    (lariat_##kind##model_load(&model, name##_image, sizeof name##_image, NAME##_ALPHABET), \
     lariat_##kind##monitor_init(&monitor, &model) == LARIAT_OK)

#if defined SUBJECT_empty
static OUT_OF_LINE uint32_t empty_step(void *monitor, uint32_t letter) {
    (void)monitor, (void)letter;
    return 0;
}
#define START() true
#define STEP(letter) empty_step(0, letter)

#elif defined SUBJECT_step || defined SUBJECT_run
#include "deadline.h"
static lariat_monitor monitor;
#define START() START_LARIAT(, deadline, DEADLINE)
#define DEADLINE 5

#elif defined SUBJECT_step_301_states || defined SUBJECT_run_301_states
#include "patient.h"
static lariat_monitor monitor;
#define START() START_LARIAT(, patient, PATIENT)
#define DEADLINE 300

#elif defined SUBJECT_load || defined SUBJECT_load_301_states || defined SUBJECT_load_256_letters
#include "broad.h"
#include "deadline.h"
#include "patient.h"
#if defined SUBJECT_load
#define IMAGE deadline_image
#elif defined SUBJECT_load_301_states
#define IMAGE patient_image
#else
#define IMAGE broad_image
#endif
#define START() true
#define WORK() (lariat_model_load(&model, IMAGE, sizeof IMAGE, LARIAT_ANY_ALPHABET) == LARIAT_OK)
#define WORK_UNITS sizeof IMAGE

#elif defined SUBJECT_wide_step
#include "wide.h"
static lariat_wide_monitor monitor;
#define START() START_LARIAT(wide_, wide, WIDE)
#define STEP(letter) lariat_wide_monitor_step(&monitor, (letter) | WIDE_A13)
#define DEADLINE 5

#elif defined SUBJECT_counter_step
#include "nesting.h"
static lariat_counter_monitor monitor;
#define START() START_LARIAT(counter_, nesting, NESTING)
#define STEP(letter) \
    lariat_counter_monitor_step(&monitor, i % 8 < 4 ? NESTING_ENTER : NESTING_LEAVE)

#elif defined SUBJECT_mealy_step
#include "echo.h"
static lariat_mealy_monitor monitor;
#define START() START_LARIAT(mealy_, echo, ECHO)
#define STEP(letter)                                                                  \
    lariat_mealy_monitor_step(&monitor, (letter) & 1 ? ECHO_IN_REQUEST : ECHO_IN_TICK, \
                              (letter) & 1 ? ECHO_OUT_REPLY : ECHO_OUT_QUIET)

#elif defined SUBJECT_accepted || defined SUBJECT_rejected_path || defined SUBJECT_search
#include "controller.h"
#define START() true
#define WORK_UNITS 1
#if defined SUBJECT_accepted
static uint32_t space[LARIAT_VERDICT_WORDS(NODES, RULE_STATES)];
static bool accepted = true;
#define WORK() (!lariat_accepted(&controller, &rule, space, sizeof space / 4, &accepted) && !accepted)
#elif defined SUBJECT_rejected_path
static uint32_t space[LARIAT_WITNESS_WORDS(NODES, RULE_STATES)];
static lariat_witness path;
#define WORK() (!lariat_rejected_path(&controller, &rule, space, sizeof space / 4, &path) && path.found)
#else
static uint32_t queries;
static lariat_search_result found;
#define WORK() (!search_controller(&queries, &found) && !found.is_subset)
#endif

#elif defined SUBJECT_c_table
/* What one would write by hand: no validation, and no check of the letter. */
static uint8_t waited;
static OUT_OF_LINE uint32_t table_step(uint8_t *state, uint32_t letter) {
    static const uint8_t next[7][4] = {{0, 1, 0, 0}, {2, 2, 0, 0}, {3, 3, 0, 0}, {4, 4, 0, 0},
                                       {5, 5, 0, 0}, {6, 6, 0, 0}, {6, 6, 6, 6}};
    *state = next[*state][letter];
    return *state == 6 ? LARIAT_VIOLATED : 0;
}
#define START() true
#define STEP(letter) table_step(&waited, letter)
#define DEADLINE 5

#elif defined SUBJECT_regex_automata
void *regex_start(void);
uint32_t regex_step(void *monitor, uint32_t letter);
#define START() ((peer = regex_start()) != 0)
#define STEP(letter) regex_step(peer, letter)
#define DEADLINE 5

#elif defined SUBJECT_r2u2_core
void *r2u2_start(void);
uint32_t r2u2_step(void *monitor, uint32_t letter);
#define START() ((peer = r2u2_start()) != 0)
#define STEP(letter) r2u2_step(peer, letter)
#define DEADLINE 5

#elif defined SUBJECT_side_by_side
/* Not measured: it shows that Lariat links and runs beside another Rust library. */
#include "deadline.h"
void *regex_start(void);
uint32_t regex_step(void *monitor, uint32_t letter);
static lariat_monitor monitor;
#define START() (START_LARIAT(, deadline, DEADLINE) && (peer = regex_start()) != 0)
#define STEP(letter) (lariat_monitor_step(&monitor, letter) & regex_step(peer, letter))
#define DEADLINE 5
#endif

#if defined SUBJECT_step || defined SUBJECT_step_301_states
#define STEP(letter) lariat_monitor_step(&monitor, letter)
#elif defined SUBJECT_run || defined SUBJECT_run_301_states
#define WORK() (lariat_monitor_run(&monitor, events, EVENTS, 0) == LARIAT_HOLDING)
#define WORK_UNITS EVENTS
#endif
