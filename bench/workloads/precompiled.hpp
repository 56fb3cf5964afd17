// What nearly every timed file includes. With GCC the tool precompiles it, and so parses it once.
#include <triptych/archetype/world.hpp>
#include <triptych/bench/builtin/layouts.hpp>
#include <triptych/bench/registry.hpp>
#include <triptych/dod/world.hpp>
#include <triptych/doo/world.hpp>
#include <triptych/hybrid/world.hpp>
