/* Lariat: monitors, products, Accepted? and counterexample search, with no allocation.
 *
 * A function takes its object, then its inputs, then its outputs. One that can fail returns a
 * lariat_status: test it before you read an output.
 *
 * You own all memory: each pointer must be valid for the size that goes with it, and what one call
 * writes must not overlap anything else that it is given. A null pointer gives LARIAT_NULL_POINTER,
 * unless it is an empty array or is documented as optional. Outputs and workspaces need not be
 * initialised. A model, monitor or search must be zeroed, or set by its load or init call; a model
 * or monitor may also be a copy of one that was. Calls on different objects may run at once, in
 * threads or interrupts.
 */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
