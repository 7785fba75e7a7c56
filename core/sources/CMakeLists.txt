find_package(Qt6 REQUIRED COMPONENTS Network)

cyclesight_library(cyclesight_sources USES qt
    SOURCES
        caller.cpp
        demo_source.cpp
        device.cpp
        endpoint.cpp
        inbox.cpp
        input_stream_posix.cpp
        keep_alive_posix.cpp
        listen_source.cpp
        paths.cpp
        port_watcher.cpp
        ports.cpp
        remembered_settings.cpp
        serial_source.cpp
        source.cpp
        source_spec.cpp
        standard_input_source.cpp
        tcp_source.cpp
        terminal_posix.cpp
    LINKS cyclesight_model Qt6::SerialPort Threads::Threads)
target_link_libraries(cyclesight_sources PRIVATE cyclesight_wire Qt6::Network)
