# What `cmake --install` puts where, and the .deb that `cpack` makes of it.
include(GNUInstallDirs)

set(data ${CMAKE_INSTALL_DATAROOTDIR})
install(TARGETS evofilter evofilter-cli)
install(FILES resources/linux/evofilter.desktop DESTINATION ${data}/applications)
install(FILES resources/linux/evofilter.xml DESTINATION ${data}/mime/packages)
install(FILES resources/icons/evofilter.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES README.md LICENSE resources/linux/copyright TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# Debian wants its manual pages compressed.
function(install_compressed source destination)
  cmake_path(GET source FILENAME name)
  set(copy ${PROJECT_BINARY_DIR}/package/${name})
  configure_file(${source} ${copy} @ONLY)
  execute_process(COMMAND gzip --best --no-name --force --keep ${copy} COMMAND_ERROR_IS_FATAL ANY)
  install(FILES ${copy}.gz DESTINATION ${destination})
endfunction()
install_compressed(resources/linux/evofilter.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_compressed(resources/linux/evofilter-cli.1 ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The evofilter maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Learns a convolution mask from example images on a GPU or a CPU, shows it\nevolving, and exports it to other tools.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, so no library names them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, fonts-dejavu-core")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/check_package.cmake)
include(CPack)
