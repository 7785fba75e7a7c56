cyclesight_library(cyclesight_capture USES qt
    SOURCES
        capture.cpp
        capture_file.cpp
        diagnosis.cpp
        ingest.cpp
        link_watch.cpp
        open_file.cpp
        message_translation.cpp
        stream_reader.cpp
        text_file.cpp
        unsaved_captures.cpp
    LINKS cyclesight_console cyclesight_logs cyclesight_sources cyclesight_store cyclesight_trace cyclesight_wire)
