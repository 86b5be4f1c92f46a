# tensorc is pure Python, so it needs no building. A project that adds this folder gets tensorc_add_library. By itself,
# this builds the C example, and gives the test targets that LLVM projects have:
#   cmake -B build && cmake --build build --target check-tensorc
#   ctest --test-dir build
cmake_minimum_required(VERSION 3.20)
project(tensorc LANGUAGES NONE)

include(tensorc/cmake/tensorc-config.cmake)

if(NOT CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  return()
endif()

include(CheckLanguage)
check_language(C)
if(CMAKE_C_COMPILER)
  add_subdirectory(examples/c)
endif()

set(check "${PROJECT_SOURCE_DIR}/tools/check")

add_custom_target(check-tensorc COMMAND "${check}" COMMENT "Running the tensorc tests" USES_TERMINAL VERBATIM)

enable_testing()
foreach(name lit pytest fuzz mypy imports lint format)
  add_test(NAME tensorc-${name} COMMAND "${check}" ${name})
endforeach()
