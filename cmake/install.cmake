# What `cmake --install` and the packages hold. The folders are fixed, because the program finds the demo and the
# probe relative to itself; that lets the whole tree move.

install(TARGETS cyclesight DESTINATION bin)
# Not as a target, which would be stripped: its symbols name its samples.
install(PROGRAMS $<TARGET_FILE:cyclesight-demo> DESTINATION libexec/cyclesight)

function(cyclesight_install_probe folder)
    install(DIRECTORY firmware_probe/include firmware_probe/ports firmware_probe/src DESTINATION "${folder}" ${ARGN})
    install(FILES firmware_probe/CMakeLists.txt LICENSE DESTINATION "${folder}" ${ARGN})
endfunction()
cyclesight_install_probe(share/cyclesight/firmware_probe)
cyclesight_install_probe(. COMPONENT probe EXCLUDE_FROM_ALL)
install(DIRECTORY firmware_probe/examples DESTINATION share/cyclesight/firmware_probe PATTERN CMakeLists.txt EXCLUDE)

configure_file(cmake/framework_packages.cmake.in framework_packages.cmake @ONLY)
install(CODE "
    execute_process(COMMAND \"\${CMAKE_COMMAND}\" \"-DOUT=\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/share/cyclesight\"
        -P \"${PROJECT_BINARY_DIR}/framework_packages.cmake\" COMMAND_ERROR_IS_FATAL ANY)
    foreach(framework arduino esp-idf)
        list(APPEND CMAKE_INSTALL_MANIFEST_FILES
            \"\${CMAKE_INSTALL_PREFIX}/share/cyclesight/cyclesight-\${framework}-${PROJECT_VERSION}.zip\")
    endforeach()")

set(manual share/doc/cyclesight)
install(FILES README.md resources/desktop/copyright DESTINATION ${manual})
install(DIRECTORY docs DESTINATION ${manual})

if(NOT UNIX)
    return()
endif()

# The manual links to these as they lie in a checkout.
set(made "${PROJECT_BINARY_DIR}/desktop")
file(MAKE_DIRECTORY "${made}")
file(CREATE_LINK ../../cyclesight/firmware_probe "${made}/firmware_probe" SYMBOLIC)
file(CREATE_LINK ../../cyclesight/firmware_probe/LICENSE "${made}/LICENSE" SYMBOLIC)
install(FILES "${made}/firmware_probe" "${made}/LICENSE" DESTINATION ${manual})

# These libraries are compiled into the program, so their notices go with it.
foreach(package libcli11-dev libiberty-dev libkainjow-mustache-dev libtomlplusplus-dev rapidjson-dev robin-map-dev)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${manual}/notices RENAME ${package} OPTIONAL)
endforeach()

# Debian's policy asks for a changelog.
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(resources/desktop/changelog.in "${made}/changelog")
execute_process(COMMAND gzip -9nf "${made}/changelog" COMMAND_ERROR_IS_FATAL ANY)
install(FILES "${made}/changelog.gz" DESTINATION ${manual})

install(FILES resources/desktop/cyclesight.desktop DESTINATION share/applications)
install(FILES resources/desktop/cyclesight.xml DESTINATION share/mime/packages)
install(FILES resources/icons/cyclesight.svg DESTINATION share/icons/hicolor/scalable/apps)

# The manual page and the completions are filled in from the commands' own definitions.
set(templates "${PROJECT_SOURCE_DIR}/resources/desktop")
add_custom_command(OUTPUT "${made}/cyclesight.1.gz" "${made}/completion.bash" "${made}/completion.zsh"
    COMMAND fill-reference "${templates}/cyclesight.1.mustache" cyclesight.1
    COMMAND fill-reference "${templates}/completion.bash.mustache" completion.bash
    COMMAND fill-reference "${templates}/completion.zsh.mustache" completion.zsh
    COMMAND gzip -9nf cyclesight.1
    DEPENDS fill-reference "${templates}/cyclesight.1.mustache" "${templates}/completion.bash.mustache"
            "${templates}/completion.zsh.mustache"
    WORKING_DIRECTORY "${made}"
    COMMENT "Writing the manual page and the completions"
    VERBATIM)
add_custom_target(reference DEPENDS "${made}/cyclesight.1.gz")
add_dependencies(cyclesight reference)
install(FILES "${made}/cyclesight.1.gz" DESTINATION share/man/man1)
install(FILES "${made}/completion.bash" DESTINATION share/bash-completion/completions RENAME cyclesight)

# Debian's zsh looks in vendor-completions under /usr, and in site-functions under /usr/local.
install(CODE "
    set(zshFolder site-functions)
    if(CMAKE_INSTALL_PREFIX MATCHES \"/usr$\")
        set(zshFolder vendor-completions)
    endif()
    file(INSTALL \"${made}/completion.zsh\" DESTINATION \"\${CMAKE_INSTALL_PREFIX}/share/zsh/\${zshFolder}\"
        RENAME _cyclesight)")
