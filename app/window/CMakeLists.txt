add_executable(evofilter main.cpp)
target_link_libraries(evofilter PRIVATE evofilter_ui evofilter_engines)
