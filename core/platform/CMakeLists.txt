find_package(Qt6 REQUIRED COMPONENTS Network)

cyclesight_library(cyclesight_platform USES qt LINKS cyclesight_model Qt6::Network)
