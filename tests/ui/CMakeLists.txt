add_test_program(window-tests FOLDERS . LIBRARIES evofilter_ui)
