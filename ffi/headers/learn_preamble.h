/* Lariat's learners, with calls to read, check, save and compile models.
 *
 * The conventions of lariat.h hold, but these calls allocate, and only a host's archive has them.
 * After an error, lariat_last_error() gives the cause. Strings are UTF-8 and end with a zero byte.
 * Use a document from one thread at a time. A callback must return: it may not throw or longjmp.
 */

#include "lariat.h"
