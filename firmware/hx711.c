#include "hx711.h"

#include <avr/io.h>
#include <stddef.h>
#include <util/atomic.h>
#include <util/delay.h>

#define MISSING_MS 1000 /* the first sample after power-up takes 400 ms */
#define RETRY_MS 100    /* a line held low always looks ready, and would flood the link */
#define MOST_REPEATS 10 /* a live converter's last bits are never this still */
#define HIGHEST 0x7FFFFFL
#define LOWEST (-0x800000L)

/* An interrupt while the clock is high could stretch it past 60 us and power the chip down. */
static bool pulse(const struct hx711 *chip) {
    bool bit;
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        PORTD |= chip->clock;
        _delay_us(1);
        bit = PIND & chip->data;
        PORTD &= (uint8_t)~chip->clock;
    }
    _delay_us(1);
    return bit;
}

static void take_sample(struct hx711 *chip) {
    int32_t sample = 0;
    for (uint8_t bit = 0; bit < 24; bit++)
        sample = sample * 2 + pulse(chip);
    if (sample > HIGHEST)
        sample += 2 * LOWEST;
    chip->held_low = !pulse(chip); /* the 25th selects gain 128 and raises the data line */

    if (sample != chip->sample)
        chip->repeats = 0;
    else if (chip->repeats < MOST_REPEATS)
        chip->repeats++;
    chip->sample = sample;
}

static const char *fault_in(const struct hx711 *chip) {
    if (chip->held_low)
        return "stuck";
    if (chip->sample == HIGHEST || chip->sample == LOWEST)
        return "saturated";
    if (chip->sample == -1)
        return "ones";
    return chip->repeats == MOST_REPEATS ? "frozen" : NULL;
}

/* The board may have been reset halfway through a sample: power the chip down and up. */
void hx711_start(struct hx711 *chip) {
    DDRD |= chip->clock;
    PORTD |= chip->data | chip->clock; /* the pull-up makes a missing chip never ready */
    _delay_us(100);
    PORTD &= (uint8_t)~chip->clock;
}

bool hx711_poll(struct hx711 *chip, uint32_t now_ms) {
    uint32_t silence = now_ms - chip->heard_ms;
    if (PIND & chip->data) {
        if (silence < MISSING_MS)
            return false;
        chip->fault = "missing";
    } else {
        if (chip->held_low && silence < RETRY_MS)
            return false;
        take_sample(chip);
        chip->fault = fault_in(chip);
    }
    chip->heard_ms = now_ms;
    return true;
}
