# Chooses the archive for the project's compiler, by asking the compiler what it builds for.

# Sets `kind` to hosted, bare or none, and `fits` to the rest of what toolchain.c says.
function(_lariat_ask_compiler kind fits)
  set(work "${CMAKE_BINARY_DIR}/CMakeFiles/lariat")
  if(CMAKE_C_COMPILER_LOADED)
    set(source "${work}/toolchain.c")
  else()
    set(source "${work}/toolchain.cpp")
  endif()
  configure_file("${lariat_DIR}/toolchain.c" "${source}" COPYONLY)

  # Generator expressions have no value yet, and a warning or link-time code would hide the answer.
  get_directory_property(options COMPILE_OPTIONS)
  string(REGEX MATCHALL "-m(cpu|arch|abi|float-abi|fpu)=" all "${options}")
  string(GENEX_STRIP "${options}" options)
  string(REGEX MATCHALL "-m(cpu|arch|abi|float-abi|fpu)=" seen "${options}")
  if(NOT "${seen}" STREQUAL "${all}" AND NOT LARIAT_FLAGS)
    set(${kind} none PARENT_SCOPE)
    set(${fits} "a flag for the core or its ABI is in a generator expression; repeat it in LARIAT_FLAGS"
      PARENT_SCOPE)
    return()
  endif()
  list(TRANSFORM options REPLACE "^SHELL:" "")
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" OR CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    list(APPEND options -w -fno-lto)
  endif()
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_TRY_COMPILE_CONFIGURATION "${CMAKE_BUILD_TYPE}")
  try_compile(_lariat_compiled "${work}" "${source}" COMPILE_DEFINITIONS ${LARIAT_FLAGS} ${options}
    COPY_FILE "${work}/toolchain.a" OUTPUT_VARIABLE log)

  set(answer "none it cannot compile a test file:\n${log}")
  if(_lariat_compiled)
    file(STRINGS "${work}/toolchain.a" answer REGEX "^lariat fits " LIMIT_COUNT 1)
  endif()
  string(REGEX MATCH "(hosted|bare|none) (.*)" answer "${answer}")
  set(${kind} "${CMAKE_MATCH_1}" PARENT_SCOPE)
  set(${fits} "${CMAKE_MATCH_2}" PARENT_SCOPE)
endfunction()

# Sets lariat_ARCHIVE and lariat_TARGET, or else lariat_NOT_FOUND_MESSAGE. The archive in `lib`
# itself is for the Rust target `own`, and any others are in folders named for theirs.
function(_lariat_choose_archive lib own)
  file(GLOB present RELATIVE "${lib}" "${lib}/*-none-*/liblariat.a")
  list(TRANSFORM present REPLACE "/liblariat.a$" "")
  list(APPEND present "${own}")

  if(LARIAT_TARGET)
    set(fits "${LARIAT_TARGET}")
  else()
    _lariat_ask_compiler(kind fits)
  endif()
  if(kind STREQUAL "none")
    set(reason "${fits}")
  elseif(kind STREQUAL "hosted")
    set(reason "it needs a target like ${fits}")
    if(own MATCHES "^${fits}")
      set(usable "${own}")
    endif()
  else()
    string(REPLACE " " ";" usable "${fits}")
    list(GET usable 0 best)
    set(reason "it needs the target ${best}")
  endif()

  foreach(target IN LISTS usable)
    if(target IN_LIST present)
      if(NOT target STREQUAL own)
        string(APPEND lib "/${target}")
      endif()
      set(lariat_ARCHIVE "${lib}/liblariat.a" PARENT_SCOPE)
      set(lariat_TARGET "${target}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  list(JOIN present ", " present)
  string(CONCAT message
    "Lariat has no archive for this compiler: ${reason}. There are archives for ${present}. "
    "If the core's flags are set only on a target, also put them in LARIAT_FLAGS, or name an "
    "archive in LARIAT_TARGET. `make -C ffi install TARGET=...` builds one for another target.")
  set(lariat_NOT_FOUND_MESSAGE "${message}" PARENT_SCOPE)
endfunction()
