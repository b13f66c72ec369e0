# The command, the library, its headers and packages, the man page and the shells' completions.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gridpaths)
list(JOIN modules " " required_modules)

install(TARGETS command COMPONENT native)
install(TARGETS gridpaths EXPORT gridpaths COMPONENT native)
install(DIRECTORY include/gridpaths TYPE INCLUDE COMPONENT native)
install(EXPORT gridpaths NAMESPACE gridpaths:: FILE gridpaths-config.cmake DESTINATION ${package_dir} COMPONENT native)
write_basic_package_version_file(gridpaths-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/gridpaths-config-version.cmake DESTINATION ${package_dir} COMPONENT native)

file(RELATIVE_PATH pkgconfig_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(cmake/gridpaths.pc.in gridpaths.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gridpaths.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT native)

if(NOT CMAKE_CROSSCOMPILING)
  install(CODE "execute_process(COMMAND \"${PROJECT_SOURCE_DIR}/scripts/man-page\" \"$<TARGET_FILE:command>\"
                                OUTPUT_FILE \"${PROJECT_BINARY_DIR}/gridpaths.1\" COMMAND_ERROR_IS_FATAL ANY)" COMPONENT native)
  install(FILES ${PROJECT_BINARY_DIR}/gridpaths.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT native)
  set(shells bash zsh fish)
  set(scripts gridpaths _gridpaths gridpaths.fish)
  set(folders bash-completion/completions zsh/site-functions fish/vendor_completions.d)
  foreach(shell script folder IN ZIP_LISTS shells scripts folders)
    set(made ${PROJECT_BINARY_DIR}/completion.${shell})
    install(CODE "execute_process(COMMAND \"$<TARGET_FILE:command>\" --completion ${shell}
                                  OUTPUT_FILE \"${made}\" COMMAND_ERROR_IS_FATAL ANY)" COMPONENT native)
    install(FILES ${made} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} RENAME ${script} COMPONENT native)
  endforeach()
endif()
