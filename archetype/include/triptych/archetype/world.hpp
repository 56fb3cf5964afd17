// The World of tables.
#pragma once

#include <triptych/archetype/fwd.hpp>
#include <triptych/archetype/storage.hpp>
#include <triptych/core/world/basic_world.hpp>

#ifndef TRIPTYCH_LIBRARY_OMITS_ARCHETYPE
TRIPTYCH_EXTERN_WORLD(triptych::archetype::Storage);
#endif
