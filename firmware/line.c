#include "line.h"

#include <avr/io.h>
#include <stdlib.h>
#include <util/crc16.h>

#include "clock.h"

#define BAUD 115200
#define BAUD_TOL 3 /* 16 MHz gives 2.1%, as in the bootloader */
#include <util/setbaud.h>

static uint16_t number;
static uint16_t checksum;

static void put(char c) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = (uint8_t)c;
}

static void put_summed(const char *text) {
    for (; *text; text++) {
        checksum = _crc_xmodem_update(checksum, (uint8_t)*text);
        put(*text);
    }
}

/* The receiver stays off, so nothing that a modem prober sends can matter. */
void line_start(void) {
    UBRR0 = UBRR_VALUE;
    UCSR0A = USE_2X ? _BV(U2X0) : 0;
    UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
    UCSR0B = _BV(TXEN0);
}

void line_send(const char *subject, const char *value) {
    char digits[sizeof "4294967295"];
    checksum = 0;
    put('$');
    put_summed(utoa(number++, digits, 10));
    put_summed(",");
    put_summed(ultoa(clock_ms(), digits, 10));
    put_summed(",");
    put_summed(subject);
    put_summed(",");
    put_summed(value);
    put('*');
    for (int8_t shift = 12; shift >= 0; shift = (int8_t)(shift - 4))
        put("0123456789ABCDEF"[(checksum >> shift) & 0xF]);
    put('\r');
    put('\n');
}
