add_test_program(cli-tests FOLDERS . LIBRARIES evofilter_commands)
target_sources(cli-tests PRIVATE ../core/main.cpp)
target_compile_definitions(cli-tests PRIVATE EVOFILTER_CLI="$<TARGET_FILE:evofilter-cli>")
add_dependencies(cli-tests evofilter-cli)
