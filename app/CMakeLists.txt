add_library(evofilter_engines STATIC engines.cpp)
target_link_libraries(evofilter_engines PUBLIC evofilter_core PRIVATE evofilter_cuda)

add_subdirectory(cli)
add_subdirectory(window)
