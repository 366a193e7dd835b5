add_executable(window-benchmark window_benchmark.cpp)
target_link_libraries(window-benchmark PRIVATE evofilter_ui evofilter_engines Qt6::Test)

add_executable(bands-benchmark bands_benchmark.cpp)
target_link_libraries(bands-benchmark PRIVATE evofilter_engines)

add_executable(texture-benchmark texture_benchmark.cpp)
target_link_libraries(texture-benchmark PRIVATE evofilter_engines)
