#include <triptych/archetype/world.hpp>

#ifndef TRIPTYCH_LIBRARY_OMITS_ARCHETYPE
TRIPTYCH_INSTANTIATE_WORLD(triptych::archetype::Storage);
#endif
