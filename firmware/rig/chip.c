#include "chip.h"

#include <avr_ioport.h>
#include <sim_time.h>
#include <stdlib.h>

#define POWER_DOWN_US 60
#define SETTLING_PERIODS 4

static avr_irq_t *pin(const struct chip *chip, int number) {
    return avr_io_getirq(chip->avr, AVR_IOCTL_IOPORT_GETIRQ('D'), number);
}

/* A write to the port reasserts its pull-ups unless the driven levels are declared too. A missing
 * chip drives nothing, so its line is high only if the firmware has switched the pull-up on. */
void chip_drive(struct chip *chip) {
    static avr_ioport_external_t driven = {.name = 'D'};
    avr_ioport_state_t port;
    avr_ioctl(chip->avr, AVR_IOCTL_IOPORT_GETSTATE('D'), &port);
    unsigned bit = 1u << chip->data_pin;
    bool high = chip->wiring == MISSING ? port.port & bit : chip->wiring == SOUND && chip->data_high;
    driven.mask = chip->wiring == MISSING ? driven.mask & ~bit : driven.mask | bit;
    driven.value = high ? driven.value | bit : driven.value & ~bit;
    avr_ioctl(chip->avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &driven);
    avr_raise_irq(pin(chip, chip->data_pin), !high);
    avr_raise_irq(pin(chip, chip->data_pin), high);
}

static avr_cycle_count_t convert(avr_t *avr, avr_cycle_count_t when, void *param) {
    struct chip *chip = param;
    if (chip->wiring == SOUND) {
        chip->missed += chip->pulses == 0;
        chip->wrong_pulse_counts += chip->pulses > 0 && chip->pulses != 25;
    }
    chip->shifting = (uint32_t)(chip->value + rand() % (2 * chip->noise + 1) - chip->noise);
    chip->pulses = chip->wiring == SOUND ? 0 : -1;
    chip->data_high = false;
    chip_drive(chip);
    return when + avr_usec_to_cycles(avr, chip->period_us);
}

void chip_rearm(struct chip *chip) {
    chip->pulses = -1;
    chip->data_high = true;
    chip_drive(chip);
    avr_cycle_timer_register_usec(chip->avr, SETTLING_PERIODS * chip->period_us, convert, chip);
}

static void rise(struct chip *chip, avr_cycle_count_t low) {
    if (chip->pulses < 0)
        return;
    if (chip->pulses > 0 && low < chip->shortest_low)
        chip->shortest_low = low;
    chip->pulses++;
    chip->taken += chip->pulses == 25;
    chip->data_high = chip->pulses > 24 || (chip->shifting >> (24 - chip->pulses) & 1);
    chip_drive(chip);
}

static void fall(struct chip *chip, avr_cycle_count_t high) {
    bool powered_down = high > avr_usec_to_cycles(chip->avr, POWER_DOWN_US);
    if (!powered_down || chip->pulses > 1) { /* between samples, powering down is no fault */
        if (high < chip->shortest_high)
            chip->shortest_high = high;
        if (high > chip->longest_high)
            chip->longest_high = high;
    }
    if (powered_down)
        chip_rearm(chip);
}

static void on_clock(avr_irq_t *irq, uint32_t level, void *param) {
    (void)irq;
    struct chip *chip = param;
    if ((level & 1) == chip->clock_high)
        return;
    avr_cycle_count_t since = chip->avr->cycle - chip->edge;
    chip->edge = chip->avr->cycle;
    chip->clock_high = level & 1;
    (chip->clock_high ? rise : fall)(chip, since);
}

void chip_attach(struct chip *chip, avr_t *avr, int data_pin, int clock_pin) {
    *chip = (struct chip){.avr = avr,
                          .data_pin = data_pin,
                          .clock_pin = clock_pin,
                          .value = 5000,
                          .noise = 25,
                          .period_us = 100000,
                          .shortest_high = UINT32_MAX,
                          .shortest_low = UINT32_MAX};
    avr_irq_register_notify(pin(chip, clock_pin), on_clock, chip);
}
