# The programs as Windows needs them, their libraries, and CPack's settings: an installer and a portable zip.

# A program either has a console or has none, so the same code is linked twice.
enable_language(RC)
configure_file("${systemFolder}/program.rc.in" program.rc @ONLY)
add_executable(cyclesight-window WIN32 app/main.cpp)
target_link_libraries(cyclesight-window PRIVATE cyclesight_cli)
set_target_properties(cyclesight-window PROPERTIES qt_no_entrypoint ON)
foreach(program cyclesight cyclesight-window)
    target_sources(${program} PRIVATE "${PROJECT_BINARY_DIR}/program.rc")
endforeach()

install(TARGETS cyclesight-window DESTINATION bin)
install(TARGETS cyclesight-last-words DESTINATION libexec/cyclesight)
install(FILES "$<TARGET_FILE_DIR:cyclesight-demo>/cyclesight-demo.elf" DESTINATION libexec/cyclesight)
# The helpers lie apart from the libraries, so they need none.
foreach(helper cyclesight-demo cyclesight-last-words)
    target_link_options(${helper} PRIVATE -static)
endforeach()

# Qt looks for its plug-ins beside the program. Libraries come from the folders of Qt and of the compiler, and those
# that are found in neither are part of Windows.
install(FILES $<TARGET_FILE:Qt6::QWindowsIntegrationPlugin> DESTINATION bin/platforms)
install(FILES $<TARGET_FILE:Qt6::QSvgPlugin> DESTINATION bin/imageformats)
set(libraryFolders "$<TARGET_FILE_DIR:Qt6::Core>")
foreach(library libstdc++-6.dll libwinpthread-1.dll)
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=${library}
        OUTPUT_VARIABLE place OUTPUT_STRIP_TRAILING_WHITESPACE)
    cmake_path(GET place PARENT_PATH place)
    list(APPEND libraryFolders ${place})
endforeach()
configure_file("${systemFolder}/install_libraries.cmake.in" install_libraries.cmake.in @ONLY)
file(GENERATE OUTPUT install_libraries.cmake INPUT "${PROJECT_BINARY_DIR}/install_libraries.cmake.in")
install(SCRIPT "${PROJECT_BINARY_DIR}/install_libraries.cmake")

set(CPACK_GENERATOR NSIS ZIP)
set(CPACK_PACKAGE_NAME Cyclesight)
set(CPACK_PACKAGE_VENDOR "The Cyclesight authors")
set(CPACK_PACKAGE_FILE_NAME cyclesight-${PROJECT_VERSION}-windows)
set(CPACK_PACKAGE_INSTALL_DIRECTORY Cyclesight)
set(CPACK_PACKAGE_EXECUTABLES cyclesight-window Cyclesight)
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_MONOLITHIC_INSTALL ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_NSIS_DISPLAY_NAME Cyclesight)
set(CPACK_NSIS_MUI_ICON "${PROJECT_SOURCE_DIR}/resources/icons/cyclesight.ico")
set(CPACK_NSIS_INSTALLED_ICON_NAME [[bin\cyclesight-window.exe]])
set(CPACK_NSIS_ENABLE_UNINSTALL_BEFORE_INSTALL ON)
set(CPACK_NSIS_MANIFEST_DPI_AWARE ON)
set(CPACK_NSIS_MODIFY_PATH ON)
set(CPACK_NSIS_DEFINES "Target amd64-unicode")
set(refreshExplorer [[System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)']])
string(JOIN "\n" CPACK_NSIS_EXTRA_INSTALL_COMMANDS
    [[WriteRegStr SHCTX "Software\Classes\.cys" "" "Cyclesight.Session"]]
    [[WriteRegStr SHCTX "Software\Classes\Cyclesight.Session" "" "Cyclesight session"]]
    [[WriteRegStr SHCTX "Software\Classes\Cyclesight.Session\DefaultIcon" "" "$INSTDIR\bin\cyclesight-window.exe,0"]]
    [[WriteRegStr SHCTX "Software\Classes\Cyclesight.Session\shell\open\command" "" '"$INSTDIR\bin\cyclesight-window.exe" "%1"']]
    "${refreshExplorer}")
string(JOIN "\n" CPACK_NSIS_EXTRA_UNINSTALL_COMMANDS
    [[DeleteRegKey SHCTX "Software\Classes\Cyclesight.Session"]]
    [[DeleteRegKey SHCTX "Software\Classes\.cys"]]
    "${refreshExplorer}")

include(CPack)
