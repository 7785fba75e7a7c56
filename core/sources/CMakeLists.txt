cyclesight_library(cyclesight_sources USES qt
    SOURCES
        demo_source.cpp
        device.cpp
        inbox.cpp
        input_stream_posix.cpp
        paths.cpp
        port_watcher.cpp
        ports.cpp
        remembered_settings.cpp
        serial_source.cpp
        source.cpp
        source_spec.cpp
        standard_input_source.cpp
        terminal_posix.cpp
    LINKS cyclesight_model Qt6::SerialPort Threads::Threads)
