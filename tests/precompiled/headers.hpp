// What most of the tests, examples and lessons include. No macro that they choose may affect it.
#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <map>
#include <numeric>
#include <random>
#include <ranges>
#include <set>
#include <sstream>
#include <thread>
#include <variant>

#include <triptych/archetype/world.hpp>
#include <triptych/dod/world.hpp>
#include <triptych/doo/world.hpp>
