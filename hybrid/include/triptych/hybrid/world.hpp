// The World with a layout for each type.
#pragma once

#include <triptych/core/world/basic_world.hpp>
#include <triptych/hybrid/fwd.hpp>
#include <triptych/hybrid/layouts.hpp>
#include <triptych/hybrid/storage.hpp>

#ifndef TRIPTYCH_LIBRARY_OMITS_HYBRID
TRIPTYCH_EXTERN_WORLD(triptych::hybrid::Storage<triptych::hybrid::ChosenLayouts>);
#endif
