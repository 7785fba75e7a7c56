/* The layout that all the boards share. The probe needs no entry of its own, except for PERF_RETAIN. */
ENTRY(Reset_Handler)

SECTIONS
{
    .text : {
        KEEP(*(.start))
        KEEP(*(.start.more))
        *(.text .text.*)
        *(.rodata .rodata.* .srodata .srodata.*)
    } > FLASH

    .ARM.exidx : { *(.ARM.exidx .ARM.exidx.*) } > FLASH

    .data : ALIGN(8) {
        data_start = .;
        *(.data .data.* .sdata .sdata.*)
        data_end = .;
    } > RAM AT > FLASH
    data_image = LOADADDR(.data);

    .bss (NOLOAD) : ALIGN(8) {
        bss_start = .;
        *(.bss .bss.* .sbss .sbss.* COMMON)
        bss_end = .;
    } > RAM

    /* For PERF_RETAIN. The start-up code leaves it alone. */
    .noinit (NOLOAD) : ALIGN(8) {
        noinit_start = .;
        *(.noinit)
    } > RAM

    /* The C library's heap begins at `end`. */
    end = ALIGN(8);
    stack_top = ORIGIN(RAM) + LENGTH(RAM);
    ASSERT(stack_top - end >= 2K, "Less than 2 KiB of RAM is left for the stack")
}
