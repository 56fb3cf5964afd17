#include <triptych/dod/compiled/join.hpp>
#include <triptych/dod/compiled/storage.hpp>

namespace triptych::dod {

#ifndef TRIPTYCH_LIBRARY_OMITS_DOD
template class Join<soa::hash_map>;
template class Storage<soa::hash_map>;
#endif
#ifndef TRIPTYCH_LIBRARY_OMITS_DOD_SPARSE
template class Join<soa::paged_map>;
template class Storage<soa::paged_map>;
#endif

}  // namespace triptych::dod
