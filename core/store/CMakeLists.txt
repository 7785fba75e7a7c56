find_package(SQLite3 REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

cyclesight_library(cyclesight_store USES standard
    SOURCES
        attached_firmware.cpp
        bookmarks.cpp
        cancellation.cpp
        file/block_cache.cpp
        file/block_codec.cpp
        file/block_index.cpp
        file/block_tables.cpp
        file/compression.cpp
        file/database.cpp
        file/database_files.cpp
        file/plain_tables.cpp
        file/session_file.cpp
        file/soundness.cpp
        file/span_codec.cpp
        ingest/boot_tracker.cpp
        ingest/call_paths.cpp
        ingest/core_intake.cpp
        ingest/host_clock.cpp
        ingest/ledger.cpp
        ingest/line_splitter.cpp
        ingest/recording.cpp
        ingest/report_difference.cpp
        ingest/span_intake.cpp
        ingest/stream_writer.cpp
        ingest/trimming.cpp
        session.cpp
        session_builder.cpp
        stored_session.cpp
        stream.cpp
        summary/notable_spans.cpp
        summary/raster.cpp
        summary/run_merger.cpp
        summary/summary.cpp
        summary/tally.cpp
    LINKS cyclesight_model SQLite::SQLite3 ZLIB::ZLIB PkgConfig::zstd Threads::Threads tsl::robin_map)
target_compile_definitions(cyclesight_store PRIVATE CYCLESIGHT_VERSION="${PROJECT_VERSION}")
cyclesight_optimise_whole(cyclesight_store)
