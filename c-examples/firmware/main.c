/* Firmware that monitors, checks and searches in static memory, on 16 KB of RAM. */

#include "demo.h"

int main(void) {
    bool expected = watch_door() && watch_nesting() && watch_battery() && watch_radio() &&
                    refuse_damage() && vet_controller() && vet_large_product() && question_verifier();
    return expected ? 0 : 1;
}
