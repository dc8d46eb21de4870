# lariat_add_monitor(TARGET SOURCE [NAME name] [OPTIONS flag...])
#
# Lets TARGET include "name.h", which `lariat compile` writes again whenever SOURCE changes, and
# links it with Lariat. The name is that of SOURCE unless it is given.
function(lariat_add_monitor target source)
  cmake_parse_arguments(PARSE_ARGV 2 monitor "" NAME OPTIONS)
  if(DEFINED monitor_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "lariat_add_monitor: expected NAME or OPTIONS before "
      "${monitor_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT LARIAT_COMMAND)
    message(FATAL_ERROR "lariat_add_monitor: the `lariat` command is neither in the package nor on "
      "the PATH. Set LARIAT_COMMAND to it.")
  endif()
  get_filename_component(source "${source}" ABSOLUTE)
  if(NOT DEFINED monitor_NAME)
    get_filename_component(monitor_NAME "${source}" NAME_WLE)
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/lariat-monitors/${target}")
  set(header "${folder}/${monitor_NAME}.h")
  add_custom_command(OUTPUT "${header}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND "${LARIAT_COMMAND}" compile "${source}" ${monitor_OPTIONS} -o "${header}"
    DEPENDS "${source}" "${LARIAT_COMMAND}"
    VERBATIM)
  # A rule is seen only in its own directory, and TARGET may be from another.
  string(MAKE_C_IDENTIFIER "${target}_${monitor_NAME}_monitor" generator)
  add_custom_target(${generator} DEPENDS "${header}")
  add_dependencies(${target} ${generator})
  target_include_directories(${target} PRIVATE "${folder}")
  # target_link_libraries would force its keyword form on the project's own calls.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES lariat::lariat)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<LINK_ONLY:lariat::lariat>)
endfunction()
