/* PlatformIO also builds this library for other frameworks. */
#ifdef ARDUINO

#include "Cyclesight.h"

#include "probe/src/perf_wire.h"

#include <string.h>

namespace {

/* The low bits of micros() that never change. */
const unsigned unusedBits = 32 - PERF_CLOCK_BITS;

Stream *serialPort;
size_t mostRoom;
uint16_t mostRoomSince;
uint16_t polledAt;
bool wrote;

uint32_t clockRate()
{
#ifdef PERF_CLOCK
    return uint32_t{1000000} >> unusedBits;
#elif defined(F_CPU)
    return F_CPU;
#else
    return SystemCoreClock;
#endif
}

/* Some cores have a buffer that is smaller than a frame, or always report 0. There, waiting would never end. */
bool isAsEmptyAsItGets(size_t room)
{
    const uint16_t second = 1000;
    const uint16_t now = static_cast<uint16_t>(millis());
    if (room > mostRoom) {
        mostRoom = room;
        mostRoomSince = now;
    }
    return room == mostRoom && static_cast<uint16_t>(now - mostRoomSince) >= second;
}

size_t roomInPort()
{
    const int room = serialPort->availableForWrite();
    return room > 0 ? static_cast<size_t>(room) : 0;
}

/* The ESP32's USB Serial/JTAG port looks for its host only when it is written to or tested. If its buffer filled while
 * the cable was out, it might otherwise never send again. */
void wakePort()
{
#if defined(ARDUINO_ARCH_ESP32) && ARDUINO_USB_MODE && ARDUINO_USB_CDC_ON_BOOT
    if (serialPort == &Serial) {
        (void)static_cast<bool>(Serial);
    }
#endif
}

/* A frame is written whole or not at all, because the sketch may print before the next poll. */
size_t writeToPort(const uint8_t *bytes, size_t count)
{
    const size_t room = roomInPort();
    const uint8_t *const end = static_cast<const uint8_t *>(memchr(bytes, 0, count));
    if (bytes[0] == PERF_WIRE_MARKER && end != nullptr) {
        count = static_cast<size_t>(end - bytes) + 1;
    } else if (room != 0 && room < count) {
        count = room;
    }
    if (!isAsEmptyAsItGets(room) && room < count) {
        wakePort();
        return 0;
    }
    /* Some USB ports return -1 while no host listens. */
    const size_t written = serialPort->write(bytes, count);
    wrote = written == count;
    return written <= count ? written : 0;
}

size_t readFromPort(uint8_t *bytes, size_t capacity)
{
    size_t count = 0;
    while (count < capacity && serialPort->available() > 0) {
        bytes[count++] = static_cast<uint8_t>(serialPort->read());
    }
    return count;
}

#ifdef PERF_ARDUINO_TWO_CORES
/* To the probe, the core that has the port is core 0. On an ESP32, loop() runs on the chip's core 1. */
unsigned coreOfPort;

unsigned coreOfChip()
{
#ifdef ARDUINO_ARCH_ESP32
    return static_cast<unsigned>(xPortGetCoreID());
#else
    return *reinterpret_cast<const volatile uint32_t *>(0xD0000000); /* SIO's CPUID */
#endif
}
#endif

} // namespace

#ifdef PERF_ARDUINO_TWO_CORES
extern "C" unsigned perf_arduino_core(void)
{
    return coreOfChip() ^ coreOfPort;
}
#endif

extern "C" uint32_t perf_arduino_clock(void)
{
#ifdef ARDUINO_ARCH_STM32
    /* The probe calls this with interrupts masked, and this core's micros() overlooks a tick that is pending. */
    const uint32_t before = static_cast<uint32_t>(micros());
    return (SCB->ICSR & SCB_ICSR_PENDSTSET_Msk) != 0 ? static_cast<uint32_t>(micros()) + 1000 : before;
#else
    return static_cast<uint32_t>(micros()) >> unusedBits;
#endif
}

void CyclesightClass::begin(Stream &port)
{
#ifdef PERF_ARDUINO_TWO_CORES
    coreOfPort = coreOfChip();
#endif
    serialPort = &port;
    mostRoom = roomInPort();
    mostRoomSince = static_cast<uint16_t>(millis());
    begin();
    PERF_SetWriter(writeToPort);
}

void CyclesightClass::begin()
{
    PERF_InitHz(clockRate());
}

void CyclesightClass::poll()
{
#ifdef PERF_ARDUINO_TWO_CORES
    if (perf_arduino_core() != 0) {
        PERF_Poll();
        return;
    }
#endif
    /* A fast loop is held up by one frame at a time. A slow one gets several, or its figures would lag by seconds. */
    const uint16_t now = static_cast<uint16_t>(millis());
    uint8_t frames = static_cast<uint16_t>(now - polledAt) < 10 ? 1 : 8;
    polledAt = now;
    do {
        wrote = false;
        PERF_Poll();
    } while (wrote && --frames != 0);
}

void CyclesightClass::acceptCommands()
{
    if (serialPort != nullptr) {
        PERF_SetReader(readFromPort);
    }
}

uint32_t CyclesightClass::ticks(uint32_t microseconds)
{
#ifdef PERF_CLOCK
    return microseconds >> unusedBits;
#else
    const uint64_t count = uint64_t{microseconds} * clockRate() / 1000000;
    return count >> 32 == 0 ? static_cast<uint32_t>(count) : ~uint32_t{0};
#endif
}

CyclesightClass Cyclesight;

#endif
