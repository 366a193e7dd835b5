# The choice of nvcc and of architectures, on made-up machines. Run it with `cmake -P`.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/choose_nvcc.cmake)

set(root ${CMAKE_CURRENT_BINARY_DIR}/mock_machine)
set(CMAKE_CURRENT_BINARY_DIR ${root})
set(NVCC_FOLDERS "${root}/cuda*/bin")
set(ENV{PATH} ${root}/path/bin)
foreach(variable CUDACXX CUDAHOSTCXX CUDAFLAGS)
  unset(ENV{${variable}})
endforeach()

function(mock program body)
  file(WRITE ${root}/${program} "#!/bin/sh\n${body}\n")
  file(CHMOD ${root}/${program} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()

# A third argument is what it does when asked to compile.
function(toolkit folder version)
  set(known "sm_75 sm_80 sm_86 sm_89 sm_90")
  if(version VERSION_GREATER_EQUAL 12.8)
    string(APPEND known " sm_100 sm_120")
  endif()
  mock(${folder}/bin/nvcc "case $1 in
    --version) echo 'Cuda compilation tools, release ${version}, V${version}.76' ;;
    --list-gpu-code) printf '%s\\n' ${known} ;;
    *) ${ARGN} ;;
    esac")
endfunction()

function(driver cuda capabilities)
  mock(path/bin/nvidia-smi "if [ $# = 0 ]
    then echo '| NVIDIA-SMI 550.54   Driver Version: 550.54   CUDA Version: ${cuda} |'
    else printf '%s\\n' ${capabilities}
    fi")
endfunction()

# `folder` holds the nvcc that must be chosen, or is "none". `words` is a pattern for the advice.
function(expect folder list words)
  choose_nvcc()
  set(wanted ${root}/${folder}/bin/nvcc)
  if(folder STREQUAL none)
    set(wanted "")
  endif()
  list(JOIN architectures " " architectures)
  if(NOT "${nvcc}|${architectures}" STREQUAL "${wanted}|${list}" OR NOT advice MATCHES "${words}")
    message(SEND_ERROR "It chose '${nvcc}' for '${architectures}', and said '${advice}'")
  endif()
endfunction()

set(to_hopper "75-real 80 86-real 90a-real")
set(all "${to_hopper} 100-real 120-real")
set(silent "^$")

file(REMOVE_RECURSE ${root})
expect(none "" "^No nvcc was found.*install the CUDA Toolkit")
toolkit(path 11.8)
expect(none "" "path/bin/nvcc is from CUDA 11.8, which is too old")
toolkit(cuda-a 12.4 "[ \"$2 $3\" = '-ccbin g++-12' ] && exit
  echo 'host_config.h:143:2: error: #error -- unsupported GNU version!' && exit 1")
expect(none "" "too old.*CUDA 12.4.*CUDAHOSTCXX.*: unsupported GNU version\\. To get")
set(ENV{CUDAHOSTCXX} g++-12)
expect(cuda-a "${to_hopper}" ${silent})
unset(ENV{CUDAHOSTCXX})

# The newest that works wins, wherever it lies.
toolkit(cuda-b 12.0)
expect(cuda-b "${to_hopper}" ${silent})
toolkit(path 12.10)
toolkit(cuda-c 12.9)
expect(path "${all}" ${silent})
toolkit(cuda-d 13.0)
expect(cuda-d "${all}" ${silent})

driver(13.0 "8.9 9.0 8.9 6.1")
expect(cuda-d "89 90a-real" ${silent})
driver(12.4 8.6)
expect(path 86 ${silent})
set(EVOFILTER_PORTABLE ON)
expect(cuda-d "${all}" ${silent})
set(EVOFILTER_PORTABLE OFF)
driver(13.0 6.1)
expect(cuda-d "${all}" ${silent})
mock(path/bin/nvidia-smi "echo 'Driver/library version mismatch: 580.9' && exit 18")
expect(cuda-d "${all}" ${silent})

# A compiler that is named wins, even if it cannot serve.
driver(12.8 12.0)
set(ENV{CUDACXX} ${root}/cuda-b/bin/nvcc)
expect(cuda-b 80 ${silent})
set(CMAKE_CUDA_COMPILER ${root}/cuda-d/bin/nvcc)
expect(cuda-d 120 "driver supports CUDA 12, so it cannot run what CUDA 13.0 builds")
set(CMAKE_CUDA_COMPILER ${root}/missing)
expect(none "" "missing does not run.*set CMAKE_CUDA_COMPILER")

file(REMOVE_RECURSE ${root})
