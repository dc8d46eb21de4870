/* ROM and RAM come from the command line. Every board gets the smallest one's memory. */
MEMORY {
  rom (rx) : ORIGIN = ROM, LENGTH = 256K
  ram (rw) : ORIGIN = RAM, LENGTH = 16K
}
ENTRY(reset)
SECTIONS {
  .text : { KEEP(*(.start)) *(.text*) *(.rodata* .srodata*) . = ALIGN(4); } > rom
  .data : { data_start = .; *(.data* .sdata*) . = ALIGN(4); data_end = .; } > ram AT > rom
  .bss (NOLOAD) : { bss_start = .; *(.bss* .sbss* COMMON) . = ALIGN(4); bss_end = .; } > ram
  data_source = LOADADDR(.data);
  stack_top = ORIGIN(ram) + LENGTH(ram);
  /DISCARD/ : { *(.ARM.exidx* .eh_frame*) }
}
