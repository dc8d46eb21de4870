/* Lariat's learners. Unlike lariat.h they allocate, and only a host's archive has them. */

#include "lariat.h"
