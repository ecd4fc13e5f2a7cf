/* The bowls' board: an Arduino Nano streams raw samples of two HX711s. The Pi judges them. */
#include <avr/interrupt.h>
#include <avr/sleep.h>
#include <avr/wdt.h>
#include <stdlib.h>

#include "clock.h"
#include "hx711.h"
#include "line.h"

#define GREETING "fatebox-bowls,1,1.0.0" /* name, protocol, firmware version */
#define GREETING_MS 1000

static struct hx711 bowl_a = {.data = _BV(PD4), .clock = _BV(PD5)};
static struct hx711 bowl_b = {.data = _BV(PD6), .clock = _BV(PD7)};

static void report(const char *bowl, struct hx711 *chip) {
    char digits[sizeof "-8388608"];
    if (hx711_poll(chip, clock_ms()))
        line_send(bowl, chip->fault ? chip->fault : ltoa(chip->sample, digits, 10));
}

int main(void) {
    /* The old bootloader never gets past a watchdog reset, so the watchdog stays off. The Pi does
     * its job: it reopens a silent port, which resets the board through DTR. */
    MCUSR = 0;
    wdt_disable();

    clock_start();
    line_start();
    hx711_start(&bowl_a);
    hx711_start(&bowl_b);
    SMCR = SLEEP_MODE_IDLE | _BV(SE);
    sei();

    for (;;) {
        uint32_t greeted = clock_ms();
        line_send("HELLO", GREETING);
        while (clock_ms() - greeted < GREETING_MS) {
            report("A", &bowl_a);
            report("B", &bowl_b);
            sleep_cpu(); /* until the next millisecond */
        }
    }
}
