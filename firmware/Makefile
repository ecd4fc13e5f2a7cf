# make            builds build/bowls.hex
# make flash      writes it to a Nano with either bootloader; PORT=/dev/ttyUSB1 picks the board
# make rig        builds the simavr rig that the tests run it in

BUILD ?= build
PORT ?= $(wildcard /dev/ttyUSB* /dev/ttyACM* /dev/cu.*usbserial*)
# Optiboot, then the old bootloader.
BAUDS ?= 115200 57600
WARNINGS = -std=gnu11 -Wall -Wextra -Wshadow -Werror

.PHONY: all rig flash clean
all: $(BUILD)/bowls.hex
rig: $(BUILD)/rig

$(BUILD)/bowls.elf: $(wildcard *.c *.h)
	@mkdir -p $(BUILD)
	avr-gcc -mmcu=atmega328p -DF_CPU=16000000UL -Os $(WARNINGS) -Wconversion -o $@ $(filter %.c,$^)

$(BUILD)/bowls.hex: $(BUILD)/bowls.elf
	avr-objcopy -O ihex -j .text -j .data $< $@

$(BUILD)/rig: $(wildcard rig/*.c rig/*.h)
	@mkdir -p $(BUILD)
	$(CC) -O2 $(WARNINGS) $(patsubst -I%,-isystem %,$(shell pkg-config --cflags simavr)) \
		-o $@ $(filter %.c,$^) $(shell pkg-config --libs simavr)

flash: $(BUILD)/bowls.hex
	@test $(words $(PORT)) = 1 || { echo "Found $(words $(PORT)) serial ports: $(PORT)" \
		"Plug in the Nano alone, or name it: make flash PORT=/dev/ttyUSB0"; exit 1; }
	@test ! -d /run/fatebox || { \
		echo "The box holds the port. First: sudo systemctl stop fatebox"; exit 1; }
	@for baud in $(BAUDS); do \
		avrdude -p atmega328p -c arduino -x attempts=2 -P $(PORT) -b $$baud \
			-D -U flash:w:$<:i && exit 0; \
	done; echo "No bootloader answered on $(PORT). Try another USB cable: some carry no data."; exit 1

clean:
	rm -rf $(BUILD)
