set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-m33 -mthumb -mfloat-abi=hard -Os")
# The memory of QEMU's mps2-an505.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--defsym=ROM=0x10000000,--defsym=RAM=0x38000000")
