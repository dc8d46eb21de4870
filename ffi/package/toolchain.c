/* Leaves in its object file the Rust targets whose code this compiler can link, the best first,
 * or the reason why there are none. For a hosted compiler it is a pattern. */

#if defined(__x86_64__) || defined(_M_X64)
#define PROCESSOR "x86_64"
#elif defined(__aarch64__) || defined(_M_ARM64)
#define PROCESSOR "aarch64"
#elif defined(__i386__) || defined(_M_IX86)
#define PROCESSOR "i.86"
#elif defined(__arm__)
#define PROCESSOR "(arm|thumb)"
#elif defined(__riscv)
#define PROCESSOR "riscv"
#else
#define PROCESSOR ""
#endif

#define V6 "thumbv6m-none-eabi"
#define V7 "thumbv7m-none-eabi " V6

#if defined(__linux__)
#define FITS "hosted " PROCESSOR ".*-linux"
#elif defined(__APPLE__)
#define FITS "hosted " PROCESSOR ".*-apple"
#elif defined(_WIN32)
#define FITS "hosted " PROCESSOR ".*-windows"
#elif defined(__unix__)
#define FITS "hosted " PROCESSOR ".*(bsd|dragonfly|illumos|solaris)"

#elif defined(__ARM_BIG_ENDIAN)
#define FITS "none it is big-endian"
#elif defined(__ARM_ARCH) && __ARM_ARCH_PROFILE != 'M'
#define FITS "none its flags name no Cortex-M core, as -mcpu=cortex-m4 would"
#elif defined(__ARM_PCS_VFP) && !defined(__ARM_FP)
#define FITS "none it has the hard-float ABI and no floating-point unit"
#elif defined(__ARM_PCS_VFP) && __ARM_ARCH >= 8
#define FITS "bare thumbv8m.main-none-eabihf thumbv7em-none-eabihf"
#elif defined(__ARM_PCS_VFP)
#define FITS "bare thumbv7em-none-eabihf"
#elif defined(__ARM_ARCH) && __ARM_ARCH_ISA_THUMB == 1
#define FITS "bare " V6
#elif __ARM_ARCH >= 8 && defined(__ARM_FEATURE_DSP)
#define FITS "bare thumbv8m.main-none-eabi thumbv7em-none-eabi " V7
#elif __ARM_ARCH >= 8
#define FITS "bare thumbv8m.main-none-eabi " V7
#elif defined(__ARM_FEATURE_DSP)
#define FITS "bare thumbv7em-none-eabi " V7
#elif defined(__ARM_ARCH)
#define FITS "bare " V7

#elif defined(__riscv) && (__riscv_xlen != 32 || defined(__riscv_32e))
#define FITS "none its flags name no RV32I core, as -march=rv32imac -mabi=ilp32 would"
#elif defined(__riscv) && !defined(__riscv_float_abi_soft)
#define FITS "bare riscv32imafc-unknown-none-elf"
#elif defined(__riscv_mul) && defined(__riscv_compressed) && defined(__riscv_atomic)
#define FITS "bare riscv32imac-unknown-none-elf riscv32imc-unknown-none-elf"
#elif defined(__riscv_mul) && defined(__riscv_compressed)
#define FITS "bare riscv32imc-unknown-none-elf"
#elif defined(__riscv)
#define FITS "bare riscv32i-unknown-none-elf"

#else
#define FITS "none it is neither for a Cortex-M, nor for RV32, nor for a known operating system"
#endif

extern const char lariat_toolchain[];
const char lariat_toolchain[] = "\nlariat fits " FITS "\n";
