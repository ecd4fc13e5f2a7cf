/* Runs the real firmware in simavr, between two modelled HX711s and a pty.
 *
 *     rig FIRMWARE.hex [BOOTLOADER.hex]
 *
 * It prints the pty's path, then answers each line of its input with one line:
 *
 *     run MS              simulate this long, as fast as it can
 *     live MS             answer what is written to the pty (for avrdude) for about this long
 *     load A VALUE NOISE  what bowl A or B reads from now on
 *     wire A WIRING       0 sound, 1 missing, 2 data line held low
 *     rate A PER_SECOND   10 or 80
 *     reset               as DTR does
 *     report A            that chip's timing and the watchdog's state, as JSON
 */
#define _GNU_SOURCE
#include <avr_extint.h>
#include <avr_uart.h>
#include <err.h>
#include <fcntl.h>
#include <pty.h>
#include <sim_hex.h>
#include <sim_time.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "chip.h"

#define MCUSR 0x54
#define EXTRF 0x02
#define WDTCSR 0x60
#define WDE 0x08

static avr_t *avr;
static struct chip chips[2];
static int pty;

/* Debian's Optiboot runs 20 bytes past the chip's flash and over its own version stamp. So the
 * rig has spare flash, and loads the last chunk first. */
static uint32_t load_hex(const char *path) {
    ihex_chunk_p chunks;
    int count = read_ihex_chunks(path, &chunks);
    if (count <= 0)
        errx(1, "cannot read %s", path);
    for (int i = count - 1; i >= 0; i--)
        avr_loadcode(avr, chunks[i].data, chunks[i].size, chunks[i].baseaddr);
    return chunks[0].baseaddr;
}

static avr_irq_t *uart(int line) { return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), line); }

/* Like a USB adapter, it drops what nobody reads. */
static void transmit(avr_irq_t *irq, uint32_t value, void *param) {
    (void)irq, (void)param;
    uint8_t byte = (uint8_t)value;
    (void)!write(pty, &byte, 1);
}

static void never_sleep(avr_t *core, avr_cycle_count_t cycles) { (void)core, (void)cycles; }

static void rearm(avr_io_t *io) {
    (void)io;
    uint32_t flags = 0; /* no echo to the console, no real sleep while polling */
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
    for (int i = 0; i < 2; i++) {
        avr_extint_set_strict_lvl_trig(avr, (uint8_t)i, 0);
        chip_rearm(&chips[i]);
    }
}

static void reset(void) {
    avr_reset(avr);
    rearm(NULL);
    avr->data[MCUSR] = EXTRF;
}

static void run(long ms) {
    avr_cycle_count_t end = avr->cycle + (avr_cycle_count_t)ms * avr->frequency / 1000;
    while (avr->cycle < end) {
        int state = avr_run(avr);
        if (state == cpu_Done || state == cpu_Crashed)
            errx(1, "the firmware stopped");
    }
}

/* A pty has no DTR, so time stands still until spoken to, and the bootloader is still waiting. */
static void live(long ms) {
    static int busy_ms;
    for (; ms > 0; ms--) {
        uint8_t bytes[4]; /* slower than either bootloader reads */
        ssize_t count = read(pty, bytes, sizeof bytes);
        for (ssize_t i = 0; i < count; i++)
            avr_raise_irq(uart(UART_IRQ_INPUT), bytes[i]);
        if (count > 0)
            busy_ms = 30;
        if (busy_ms > 0) {
            busy_ms--;
            run(1);
        } else {
            usleep(1000);
        }
    }
}

static void report(const struct chip *chip) {
    double us = 1e6 / avr->frequency;
    printf("{\"shortest_high_us\": %g, \"longest_high_us\": %g, \"shortest_low_us\": %g, "
           "\"taken\": %u, \"missed\": %u, \"wrong_pulse_counts\": %u, \"watchdog\": %d}",
           chip->shortest_high * us, chip->longest_high * us, chip->shortest_low * us, chip->taken,
           chip->missed, chip->wrong_pulse_counts, !!(avr->data[WDTCSR] & WDE));
}

static void obey(const char *line) {
    char bowl;
    int first, second;
    if (sscanf(line, "run %d", &first) == 1) {
        run(first);
    } else if (sscanf(line, "live %d", &first) == 1) {
        live(first);
    } else if (sscanf(line, "load %c %d %d", &bowl, &first, &second) == 3) {
        chips[bowl == 'B'].value = first;
        chips[bowl == 'B'].noise = second;
    } else if (sscanf(line, "wire %c %d", &bowl, &first) == 2) {
        chips[bowl == 'B'].wiring = (enum wiring)first;
        chip_rearm(&chips[bowl == 'B']);
    } else if (sscanf(line, "rate %c %d", &bowl, &first) == 2 && first > 0) {
        chips[bowl == 'B'].period_us = 1000000u / (uint32_t)first;
    } else if (sscanf(line, "report %c", &bowl) == 1) {
        report(&chips[bowl == 'B']);
    } else if (strcmp(line, "reset\n") == 0) {
        reset();
    } else {
        errx(2, "unknown command: %s", line);
    }
}

/* The far end stays open here, so that the pty outlives each reader. */
static const char *open_pty(void) {
    int far;
    struct termios raw = {0};
    cfmakeraw(&raw);
    if (openpty(&pty, &far, NULL, &raw, NULL) != 0)
        err(1, "cannot open a pty");
    fcntl(pty, F_SETFL, O_NONBLOCK);
    return ttyname(far);
}

int main(int argc, char **argv) {
    if (argc < 2)
        errx(2, "usage: rig FIRMWARE.hex [BOOTLOADER.hex]");
    avr = avr_make_mcu_by_name("atmega328p");
    avr->flashend = 0xFFFF;
    avr_init(avr);
    avr->frequency = 16000000;
    avr->sleep = never_sleep;
    load_hex(argv[1]);
    if (argc > 2)
        avr->reset_pc = load_hex(argv[2]);
    avr->codeend = avr->flashend;

    chip_attach(&chips[0], avr, 4, 5);
    chip_attach(&chips[1], avr, 6, 7);
    static avr_io_t on_reset = {.kind = "rig", .reset = rearm}; /* Optiboot resets the core */
    avr_register_io(avr, &on_reset);
    avr_irq_register_notify(uart(UART_IRQ_OUTPUT), transmit, NULL);
    reset();

    setlinebuf(stdout);
    puts(open_pty());
    for (char line[80]; fgets(line, sizeof line, stdin); puts(""))
        obey(line);
}
