/* A CAN controller with a supervisor at the other end, as a model. Its interrupt is the demo's first planted fault. */
#ifndef DEMO_CAN_BUS_H
#define DEMO_CAN_BUS_H

#include <stdint.h>

/* Sends a packet's checksum. The supervisor's answer arrives at once, by interrupt. */
void can_send(uint16_t checksum);

#endif
