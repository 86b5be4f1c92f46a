# Defines tensorc_add_library. `tensorc-compile --print-cmake-dir` prints the folder for tensorc_DIR.

# The first hint is for a checkout, and the second for the environment that this package is installed in.
find_program(
  TENSORC_COMPILE tensorc-compile REQUIRED
  HINTS "${CMAKE_CURRENT_LIST_DIR}/../../tools" "${CMAKE_CURRENT_LIST_DIR}/../../../../../bin"
  NO_CMAKE_FIND_ROOT_PATH
  DOC "The command that compiles models")
set(TENSORC_TARGET host CACHE STRING "The CPU that models are compiled for: host, or a name such as x86-64-v3")

# tensorc_add_library(<name> <model> [TARGET <cpu>] [OPTIONS <flag>...] [DEPENDS <file>...])
#
# Compiles IR or an ONNX model to the static library <name>. A target that links it can include <name>.h.
function(tensorc_add_library name model)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" TARGET "OPTIONS;DEPENDS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "tensorc_add_library takes TARGET, OPTIONS and DEPENDS, but got ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT arg_TARGET)
    set(arg_TARGET "${TENSORC_TARGET}")
  endif()
  if(CMAKE_CROSSCOMPILING AND arg_TARGET STREQUAL "host")
    message(FATAL_ERROR "To cross-compile ${name}, name a CPU with TARGET or -DTENSORC_TARGET, such as neoverse-n1")
  endif()
  if(CMAKE_C_COMPILER_LOADED)
    set(language C)
  elseif(CMAKE_CXX_COMPILER_LOADED)
    set(language CXX)
  else()
    message(FATAL_ERROR "tensorc_add_library needs a project with the language C or CXX")
  endif()

  get_filename_component(model "${model}" ABSOLUTE)
  string(MAKE_C_IDENTIFIER "${name}" prefix)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.tensorc")
  set(object "${folder}/${name}.o")
  set(header "${folder}/${name}.h")
  file(MAKE_DIRECTORY "${folder}")
  add_custom_command(
    OUTPUT "${object}" "${header}"
    COMMAND "${TENSORC_COMPILE}" "${model}" "--target=${arg_TARGET}" "--name=${prefix}" ${arg_OPTIONS}
            --emit=object -o "${object}" --header "${header}"
    DEPENDS "${model}" "${TENSORC_COMPILE}" ${arg_DEPENDS}
    COMMENT "Compiling the model ${name}"
    VERBATIM)

  find_package(Threads REQUIRED)
  add_library(${name} STATIC "${object}" "${header}")
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE ${language})
  target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${folder}>")
  target_link_libraries(${name} INTERFACE Threads::Threads m)
endfunction()
