// The Worlds of per-field arrays. They differ only in how an entity's row is looked up.
#pragma once

#include <triptych/core/world/basic_world.hpp>
#include <triptych/dod/fwd.hpp>
#include <triptych/dod/storage.hpp>

#ifndef TRIPTYCH_LIBRARY_OMITS_DOD
TRIPTYCH_EXTERN_WORLD(triptych::dod::Storage<soa::hash_map>);
#endif
#ifndef TRIPTYCH_LIBRARY_OMITS_DOD_SPARSE
TRIPTYCH_EXTERN_WORLD(triptych::dod::Storage<soa::paged_map>);
#endif
