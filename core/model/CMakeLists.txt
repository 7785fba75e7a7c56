cyclesight_library(cyclesight_model USES standard SOURCES input_error.cpp messages.cpp sample.cpp)
