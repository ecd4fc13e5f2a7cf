/* One HX711 on two pins of port D. No call waits for the chip. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

struct hx711 {
    uint8_t data, clock; /* bit masks */
    int32_t sample;
    const char *fault; /* NULL when the sample is good */
    uint32_t heard_ms;
    uint8_t repeats;
    bool held_low;
};

void hx711_start(struct hx711 *chip);

/* True when there is news in `sample` or `fault`. */
bool hx711_poll(struct hx711 *chip, uint32_t now_ms);
