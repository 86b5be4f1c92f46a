# tensorc is pure Python, so there is nothing to build. This gives the test targets that LLVM projects have:
#   cmake -B build && cmake --build build --target check-tensorc
#   ctest --test-dir build
cmake_minimum_required(VERSION 3.20)
project(tensorc LANGUAGES NONE)

set(check "${PROJECT_SOURCE_DIR}/tools/check")

add_custom_target(check-tensorc COMMAND "${check}" COMMENT "Running the tensorc tests" USES_TERMINAL VERBATIM)

enable_testing()
foreach(name lit pytest mypy imports lint format)
  add_test(NAME tensorc-${name} COMMAND "${check}" ${name})
endforeach()
