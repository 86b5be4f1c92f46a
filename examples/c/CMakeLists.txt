# cmake -S examples/c -B build/c && cmake --build build/c && build/c/classify 2 0 -1 1.5
#
# Outside a checkout, add -Dtensorc_DIR="$(tensorc-compile --print-cmake-dir)".
cmake_minimum_required(VERSION 3.20)
project(classify LANGUAGES C)

find_package(tensorc REQUIRED CONFIG HINTS "${CMAKE_CURRENT_SOURCE_DIR}/../../tensorc/cmake" NO_CMAKE_FIND_ROOT_PATH)
tensorc_add_library(classifier classifier.mlir)

add_executable(classify classify.c)
target_link_libraries(classify PRIVATE classifier)
