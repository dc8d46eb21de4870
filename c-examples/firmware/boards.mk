# The emulated boards: for each core its Rust target, compiler and QEMU machine.

BOARD_DIR := $(dir $(lastword $(MAKEFILE_LIST)))
include $(BOARD_DIR)../tools.mk
BOARD_DIR := $(call located,$(BOARD_DIR).)

CORES ?= m0 m4 rv32
BUILD ?= $(CARGO_TARGET_DIR)/firmware

m0.target := thumbv6m-none-eabi
m0.cc := arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb
m0.qemu := qemu-system-arm -M microbit
m0.board := cortex_m

m4.target := thumbv7em-none-eabihf
m4.cc := arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
m4.qemu := qemu-system-arm -M mps2-an386 -nic user,restrict=on
m4.board := cortex_m

m4soft.target := thumbv7em-none-eabi
m4soft.cc := arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -mfloat-abi=soft
m4soft.qemu := $(m4.qemu)
m4soft.board := cortex_m

rv32.target := riscv32imac-unknown-none-elf
rv32.cc := riscv64-unknown-elf-gcc -march=rv32imac -misa-spec=2.2 -mabi=ilp32 -ffreestanding
rv32.qemu := qemu-system-riscv32 -M virt -bios none
rv32.board := riscv

cortex_m.link := -Wl,--defsym=ROM=0,--defsym=RAM=0x20000000 -lc -lgcc
riscv.link := -Wl,--defsym=ROM=0x80000000,--defsym=RAM=0x80100000 -lgcc

BOARD_FILES := $(wildcard $(BOARD_DIR)/board/*) $(BOARD_DIR)/controller.h

# $(call link,core,installed prefix,sources and flags): builds $@.
link = $($1.cc) $(WARNINGS) -Werror -Os -g -ffunction-sections -fdata-sections -nostdlib \
	-I$2/include -I$(GENERATED) -I$(BOARD_DIR) $3 \
	$(addprefix $(BOARD_DIR)/board/,bare_metal.c $($1.board).c) -L$2/lib -llariat \
	$($($1.board).link) -T$(BOARD_DIR)/board/memory.ld -Wl,--gc-sections,-z,noexecstack -o $@

# $(call emulate,core) FILE: runs it. Its output is QEMU's, and so is its exit status.
emulate = timeout 120 $($1.qemu) -display none -monitor none -serial none \
	-chardev stdio,id=out -semihosting-config enable=on,target=native,chardev=out </dev/null -kernel

$(BUILD)/%/lib/liblariat.a: FORCE
	+@$(call install,$(BUILD)/$*) \
	    TARGET=$($(*:%-defmt=%).target) DEFMT=$(if $(filter %-defmt,$*),debug) \
	    PROFILE=$(if $(filter host,$*),$(HOST_PROFILE),mcu)

# The functions that lariat.h declares and the archive defines.
declared := /^extern/d; s/^[a-z].*[ *]\(lariat_[a-z0-9_]*\)(.*/\1/p
FUNCTIONS := $(shell sed -n '$(declared)' $(ROOT)/include/lariat.h)

# $(call link_alone,core,functions,archive,output): links the functions and all that they can
# reach, given only libgcc and the C library's memory functions. Lariat's panic handler calls a
# function that does not exist, and there is no allocator, so neither can be among them.
link_alone = $($1.cc) -nostdlib -Wl,--gc-sections,-z,noexecstack,-e,0 -o $4 \
	$(2:%=-Wl,--require-defined=%) $(MEMORY_FUNCTIONS:%=-Wl,--defsym=%=0) $3 -lgcc
MEMORY_FUNCTIONS := memcpy memmove memset memcmp \
	$(foreach name,memcpy memmove memset memclr,__aeabi_$(name) __aeabi_$(name)4 __aeabi_$(name)8)
