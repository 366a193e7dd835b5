add_test_program(window-tests FOLDERS . LIBRARIES evofilter_ui)
add_dependencies(window-tests evofilter-cli)
