// A library that its project installs and exports, and that passes Triptych on to its users.
#include <triptych/config.hpp>

const char* engineBackend() { return TRIPTYCH_CHOSEN_NAME; }
