# CPack reads this once for each generator. The archive holds the component "probe" and nothing else.
if(CPACK_GENERATOR STREQUAL "TGZ")
    list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 buildFolder)
    set(CPACK_INSTALL_CMAKE_PROJECTS "${buildFolder}" Cyclesight probe /)
    set(CPACK_PACKAGE_FILE_NAME "cyclesight-probe-${CPACK_PACKAGE_VERSION}")
endif()
