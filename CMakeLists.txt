cmake_minimum_required(VERSION 3.25)
project(evofilter VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Evolves the image filter that turns a source into a target")

option(EVOFILTER_CUDA "Build the CUDA engine if nvcc is found" ON)
option(EVOFILTER_PORTABLE "Build for every supported GPU, not only for those of this machine" OFF)
option(EVOFILTER_WERROR "Treat warnings as errors" OFF)
option(EVOFILTER_FUZZ "Build the libFuzzer target, which needs clang" OFF)
option(BUILD_TESTING "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
  set(CMAKE_CUDA_COMPILER_LAUNCHER ${CCACHE})
endif()

add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow>")
set(CMAKE_COMPILE_WARNING_AS_ERROR ${EVOFILTER_WERROR})

find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg)

# Forgetting moc's last run makes it see sources that were added since, which CMake 3.25 misses.
function(enable_moc target)
  set_target_properties(${target} PROPERTIES AUTOMOC ON)
  file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/timestamp)
endfunction()

add_subdirectory(core)
add_subdirectory(cuda)
add_subdirectory(ui)
add_subdirectory(app)
include(cmake/install.cmake)

if(EVOFILTER_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  add_test(NAME choose_nvcc_test COMMAND ${CMAKE_COMMAND}
           -P ${PROJECT_SOURCE_DIR}/tests/cuda/choose_nvcc_test.cmake)
  add_test(NAME qt_options_test COMMAND evofilter -platform offscreen -style=fusion -reverse --version)
endif()
