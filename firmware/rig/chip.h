/* An HX711 as its datasheet describes it, with the faults seen in the field. */
#pragma once
#include <sim_avr.h>
#include <stdbool.h>

enum wiring { SOUND, MISSING, STUCK };

struct chip {
    avr_t *avr;
    int data_pin, clock_pin;
    enum wiring wiring;
    int32_t value, noise; /* each sample is the value, give or take the noise */
    uint32_t period_us;

    bool data_high, clock_high;
    int pulses; /* since the sample became ready; -1 before the first */
    uint32_t shifting;
    avr_cycle_count_t edge;

    /* What the firmware did to it. Times are in cycles. */
    avr_cycle_count_t shortest_high, longest_high, shortest_low;
    unsigned taken, missed, wrong_pulse_counts;
};

void chip_attach(struct chip *chip, avr_t *avr, int data_pin, int clock_pin);
void chip_drive(struct chip *chip);

/* A reset of the core cancels timers and forgets pin levels. */
void chip_rearm(struct chip *chip);
