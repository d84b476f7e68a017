//! The device side: what a kernel includes, and the driver that runs it on the simulated cores.
