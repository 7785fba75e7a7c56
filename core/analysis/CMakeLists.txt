find_package(Boost REQUIRED)

cyclesight_library(cyclesight_analysis USES qt LINKS cyclesight_store cyclesight_text Qt6::Core) # SHIM: no text
target_link_libraries(cyclesight_analysis PRIVATE Boost::headers)
