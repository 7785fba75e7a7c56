cyclesight_library(cyclesight_capture USES qt
    LINKS cyclesight_decoders cyclesight_sources cyclesight_store cyclesight_symbols)
