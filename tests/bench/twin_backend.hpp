// The shortest backend of one's own: doo under another name.
#pragma once

#include <triptych/backend.hpp>
#include <triptych/doo/storage.hpp>

struct Twin : triptych::doo::Storage {
    using Storage::Storage;
};

static_assert(triptych::hooks::Prefetches<Twin>);  // under --layout-only too

TRIPTYCH_BACKEND(Twin, "twin")
