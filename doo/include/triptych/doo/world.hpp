// The World of heap objects.
#pragma once

#include <triptych/core/world/basic_world.hpp>
#include <triptych/doo/fwd.hpp>
#include <triptych/doo/storage.hpp>

#ifndef TRIPTYCH_LIBRARY_OMITS_DOO
TRIPTYCH_EXTERN_WORLD(triptych::doo::Storage);
#endif
