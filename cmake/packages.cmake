# CPack's settings. The generator DEB packs the application, and TGZ the probe alone.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME cyclesight)
set(CPACK_PACKAGE_DESCRIPTION "\
A small C probe counts cycles on the board and streams them over any serial
port. Cyclesight shows where they go, catches rare spikes with their cause,
and judges whether a change helped, in a window or from a script.

The package includes the probe's sources and a demo that needs no board.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_LIST_DIR}/probe_archive.cmake")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time. The plug-ins for X11 and off-screen painting come with the libraries found above, and so
# do those for SVG before Debian 13.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-inter, libqt6svg6 (<< 6.5) | qt6-svg-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS qt6-wayland)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS fonts-noto-cjk)

include(CPack)
