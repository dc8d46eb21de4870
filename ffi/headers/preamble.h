/* Lariat: monitors, products, Accepted? and counterexample search, with no allocation.
 *
 * Every function takes its object, then its inputs, then its outputs, and returns a
 * lariat_status. You own all memory: each pointer must be valid for the size that goes with it,
 * and what one call writes must not overlap anything else that it is given. A null pointer gives
 * LARIAT_NULL_POINTER, unless it is an empty array or is documented as optional. There is no
 * global state, so calls on different objects may run at once, in threads or interrupts.
 */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
