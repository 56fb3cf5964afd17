// Included ahead of a `--backend-file`, so that a backend is x-rayed with no code written for it.
//
// Nothing is known of its layout, so it is asked: `find<T>` says where a component is, and the
// probe sees what `find<T>` reads on the way. To learn each T, the storage is wrapped in a class
// that does no work at run time.
#pragma once

#include <functional>
#include <string_view>
#include <type_traits>
#include <vector>

#include <triptych/backend.hpp>
#include <triptych/xray/tour.hpp>

namespace triptych::xray {

template <class S>
class Enquired : public S {
public:
    using S::S;

    template <class T>
    auto find(EntityId id) {
        static_cast<void>(&enlisted<T>);  // naming it is enough: it is initialised before main()
        return S::template find<T>(id);
    }

    void forEachPiece(EntityId id, const PieceVisitor& visit) const {
        // `find` is not const, but the Storage concept forbids it to change anything.
        for (const Locator locate : locators()) locate(const_cast<Enquired&>(*this), id, visit);
    }

private:
    using Locator = void (*)(S&, EntityId, const PieceVisitor&);

    static std::vector<Locator>& locators() {
        static std::vector<Locator> all;
        return all;
    }

    // A backend that returns a handle, as dod does, has no one address to give.
    template <class T>
    static void locate(S& storage, EntityId id, const PieceVisitor& visit) {
        if constexpr (!TagType<T> && std::is_pointer_v<decltype(storage.template find<T>(id))>) {
            if (const T* found = storage.template find<T>(id)) {
                visit({addressOf(found), sizeof(T), id, componentId<T>(), 0});
            }
        }
    }

    template <class T>
    static inline const bool enlisted = (locators().push_back(&locate<T>), true);
};

/// A block of what finding each entity's components reads, and a block per component type.
std::vector<Block> blocksFromLookups(const Ids& ids, const Pieces& pieces,
                                     const std::function<void(EntityId)>& lookUp);

template <class W>
struct UnknownLayout {
    using World = W;

    static void forEachPiece(World& world, EntityId id, const PieceVisitor& visit) {
        world.storage().forEachPiece(id, visit);
    }

    static std::vector<Block> blocks(World& world, const Ids& ids, const Pieces& pieces) {
        return blocksFromLookups(ids, pieces, [&world](EntityId id) {
            // Volatile, or the compiler would drop lookups whose result is not used.
            [[maybe_unused]] volatile bool found = false;
            found = static_cast<bool>(world.template get<Position>(id));
            found = static_cast<bool>(world.template get<Velocity>(id));
        });
    }
};

}  // namespace triptych::xray

#undef TRIPTYCH_BACKEND
#define TRIPTYCH_BACKEND(StorageType, name)                                                    \
    namespace triptych::custom {                                                               \
    using World = BasicWorld<xray::Enquired<::StorageType>>;                                   \
    inline constexpr std::string_view backendName = name;                                      \
    inline const bool xrayed = xray::registerSubject<xray::UnknownLayout<World>>(backendName); \
    }
