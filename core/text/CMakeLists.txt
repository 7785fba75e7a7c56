cyclesight_library(cyclesight_text USES qt LINKS cyclesight_analysis Qt6::Core)
