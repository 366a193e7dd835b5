if(EVOFILTER_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
  if(NOT CMAKE_CUDA_COMPILER)
    unset(CMAKE_CUDA_COMPILER CACHE) # look again at the next configure
  endif()
endif()

if(NOT EVOFILTER_CUDA OR NOT CMAKE_CUDA_COMPILER)
  message(STATUS "Building without the GPU engine. To get it, install the CUDA Toolkit "
                 "(12 or 13), put nvcc on the PATH and build again.")
  add_library(evofilter_cuda STATIC without_toolkit.cpp)
  target_link_libraries(evofilter_cuda PUBLIC evofilter_core)
  return()
endif()

# sm_80 code also runs on the other 8.x GPUs. The driver compiles the PTX for those after Hopper.
set(CMAKE_CUDA_ARCHITECTURES "75-real;80;90a-real" CACHE STRING "GPUs to build for")
enable_language(CUDA)
find_package(CUDAToolkit 12 REQUIRED)
find_package(hwy REQUIRED)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20 CACHE INTERNAL "Unknown before CMake 3.25.2")
set(CMAKE_CUDA_EXTENSIONS OFF)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.cu)
list(FILTER sources EXCLUDE REGEX "without_toolkit")
add_library(evofilter_cuda STATIC ${sources})
set_target_properties(evofilter_cuda PROPERTIES CUDA_RUNTIME_LIBRARY None)
target_link_libraries(evofilter_cuda PUBLIC evofilter_core PRIVATE CUDA::cudart_static hwy::hwy)
target_compile_options(evofilter_cuda PRIVATE
  "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;-lineinfo;-Xcompiler=-Wall,-Wextra>")
if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.4)
  # An interpreter's switch becomes one jump instead of seven comparisons.
  set_source_files_properties(kernels/program_warps.cu kernels/program_ssim.cu
    PROPERTIES COMPILE_OPTIONS --jump-table-density=25)
endif()
