# Builds ../monitor.c against an installed Lariat, with `lariat` on the PATH:
#
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=DIR && cmake --build build

cmake_minimum_required(VERSION 3.13)
project(door C)

find_package(lariat REQUIRED)
find_program(LARIAT lariat REQUIRED)

set(property ${CMAKE_CURRENT_SOURCE_DIR}/../models/door.ltl)
add_custom_command(
  OUTPUT door.h
  COMMAND ${LARIAT} compile ${property} --alphabet calibrate,open,close,move,stop -o door.h
  DEPENDS ${property}
  VERBATIM)

add_executable(door ../monitor.c door.h)
target_include_directories(door PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(door PRIVATE lariat::lariat)
