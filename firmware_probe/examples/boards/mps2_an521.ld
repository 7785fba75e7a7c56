MEMORY
{
    FLASH (rx) : ORIGIN = 0x10000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x38000000, LENGTH = 2M
}

cmsdk_uart = 0x50200000;

INCLUDE sections.ld
