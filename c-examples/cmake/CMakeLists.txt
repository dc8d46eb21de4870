# Builds ../monitor.c against an installed Lariat or an unpacked release:
#
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=DIR && cmake --build build

cmake_minimum_required(VERSION 3.15)
project(door C)

find_package(lariat REQUIRED)

add_executable(door ../monitor.c)
lariat_add_monitor(door ../models/door.ltl OPTIONS --alphabet calibrate,open,close,move,stop)
