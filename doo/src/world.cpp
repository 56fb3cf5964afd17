#include <triptych/doo/world.hpp>

#ifndef TRIPTYCH_LIBRARY_OMITS_DOO
TRIPTYCH_INSTANTIATE_WORLD(triptych::doo::Storage);
#endif
