#!/usr/bin/env bash
# Usage: esp_idf_test.sh BUILD   The probe in the ESP-IDF component compiles for both CPUs, with each clock.
# Debian has neither ESP-IDF nor a compiler for the ESP32's Xtensa, so this uses the ESP8266's.
# It leaves out perf_esp*.c.
build=$1
source "$(dirname "${BASH_SOURCE[0]}")/../install/checks.sh"

cmake -DOUT=. -P "$build/framework_packages.cmake"
cmake -E tar xf cyclesight-esp-idf-*.zip
grep -qP '^version: "\d+\.\d+\.\d+"$' cyclesight/idf_component.yml || fail "the manifest has no version"
while read -r setting; do
    grep -qx " *config $setting" cyclesight/Kconfig || fail "Kconfig lacks $setting"
done < <(grep -ohP 'CONFIG_\KCYCLESIGHT\w+' cyclesight/*.[ch])

# compile SETTINGS COMPILER FLAG...   Leaves the machine code in probe.txt.
compile() {
    local setting
    for setting in $1 "CYCLESIGHT_MAX_COUNTERS=32" "CYCLESIGHT_MAX_TASKS=24"; do
        echo "#define CONFIG_${setting/=/ }"
    done >sdkconfig.h
    "${@:2}" -Os -Wall -Wextra -Werror -ffreestanding -nostdlib -r -I . -I cyclesight -I cyclesight/probe/include \
        cyclesight/probe/src/*.c -o probe.o
    "${2%gcc}objdump" -d probe.o >probe.txt
}

compile "CYCLESIGHT_CLOCK_CYCLES=1" xtensa-lx106-elf-gcc
for instruction in rsil rsr.ccount rsr.prid; do
    grep -qF "$instruction" probe.txt || fail "there is no $instruction"
done

compile "CYCLESIGHT_CLOCK_TIMER=1 FREERTOS_UNICORE=1" riscv64-unknown-elf-gcc -march=rv32imc_zicsr -mabi=ilp32
contains "$(riscv64-unknown-elf-nm -u probe.o)" perf_esp_clock
