/* ROM and RAM come from the command line. Every board gets the smallest one's 16 KB of RAM. */
ENTRY(reset)
SECTIONS {
  .text ROM : { KEEP(*(.start)) *(.text*) *(.rodata* .srodata*) . = ALIGN(4); }
  data_source = .;
  .data RAM : AT(data_source) { data_start = .; *(.data* .sdata*) . = ALIGN(4); data_end = .; }
  .bss (NOLOAD) : { bss_start = .; *(.bss* .sbss* COMMON) . = ALIGN(4); bss_end = .; }
  stack_top = RAM + 16K;
  /DISCARD/ : { *(.ARM.exidx* .eh_frame*) }
}
