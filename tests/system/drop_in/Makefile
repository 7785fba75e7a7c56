# A firmware project of its own, which knows the probe only by the lines that docs/porting.md gives. OUT is a folder.
PROBE = ../../../firmware_probe
BOARDS = $(PROBE)/examples/boards
SOURCES = main.c $(addprefix $(BOARDS)/, cmsdk_uart.c cortex_m.c cortex_m_startup.c mps2_an386.c)
CFLAGS = -mcpu=cortex-m4 -mthumb -Og -Wall -Wextra -Werror --specs=nano.specs --specs=nosys.specs -I$(BOARDS)
LDFLAGS = -nostartfiles -L$(BOARDS) -Tmps2_an386.ld

SOURCES += $(wildcard $(PROBE)/src/*.c)
CFLAGS += -I$(PROBE)/include -ffunction-sections -fdata-sections -DPERF_SYSTICK=1
LDFLAGS += -Wl,--gc-sections

$(OUT)/firmware.elf: $(SOURCES)
	arm-none-eabi-gcc $(CFLAGS) $(SOURCES) $(LDFLAGS) -o $@
