# A monitor on an emulated board, from an unpacked release in DIR and with no Rust:
#
#   cmake -S . -B build --toolchain cortex-m33.cmake -Dlariat_DIR=DIR/lib/cmake/lariat
#   cmake --build build
#   qemu-system-arm -M mps2-an505 -nographic -semihosting -kernel build/bus

cmake_minimum_required(VERSION 3.15)
project(bus C)

find_package(lariat REQUIRED)

set(board ${CMAKE_CURRENT_SOURCE_DIR}/../firmware/board)
add_executable(bus main.c ${board}/bare_metal.c ${board}/cortex_m.c)
target_include_directories(bus PRIVATE ${board})
target_link_options(bus PRIVATE -nostartfiles -T${board}/memory.ld LINKER:-z,noexecstack)
lariat_add_monitor(bus bus.ltl)
