find_package(Boost REQUIRED)

# Qt is only for matching patterns in console lines and symbol names.
cyclesight_library(cyclesight_analysis USES qt LINKS cyclesight_store Qt6::Core)
target_link_libraries(cyclesight_analysis PRIVATE Boost::headers)
