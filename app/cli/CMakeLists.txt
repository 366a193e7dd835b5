find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(evofilter_commands STATIC ${sources})
target_link_libraries(evofilter_commands PUBLIC evofilter_engines)

add_executable(evofilter-cli main.cpp)
target_link_libraries(evofilter-cli PRIVATE evofilter_commands CLI11::CLI11)
# CLI11 is large and runs once, so optimising it would only slow the build.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
