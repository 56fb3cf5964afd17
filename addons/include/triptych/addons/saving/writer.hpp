// Takes any savable value apart into bytes. reader.hpp mirrors this file.
//
// Equal values give equal output: no padding is written, and a hash table's elements are sorted.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <triptych/addons/saving/describe.hpp>
#include <triptych/addons/saving/shape_table.hpp>

namespace cereal {
class BinaryOutputArchive;
class JSONOutputArchive;
}  // namespace cereal

namespace triptych::detail::saving {

// Inside a type's own function the real archive is not known, so this stands in for the usual ones.
template <class Archive>
struct ConvertsTo {
    operator Archive&() const;
};

template <class Access>
class BasicWriter {
public:
    explicit BasicWriter(const void* world) : world_(world) {}

    // What a type's own functions expect of an archive.

    using is_saving = std::true_type;
    using is_loading = std::false_type;

    template <class... Ts>
    BasicWriter& operator()(const Ts&... values) {
        (argument({}, values), ...);
        return *this;
    }
    template <class T>
    BasicWriter& operator&(const T& value) {
        return (*this)(value);
    }
    template <class T>
    BasicWriter& operator<<(const T& value) {
        return (*this)(value);
    }

    // What `save` uses.

    template <class T>
    void write(const T& value) {
        if constexpr (!checkSavable<T>()) {
            return;
        } else if constexpr (Own<T>) {
            writeOwn(value);
        } else if constexpr (Compared<T>) {
            writeCompared(value);
        } else if constexpr (Id<T>) {
            const EntityId id = idOf(value);
            writeTuple(indexOf(id), versionOf(id));
        } else if constexpr (Numeric<T>) {
            out.number(value);
        } else if constexpr (Duration<T>) {
            write(value.count());
        } else if constexpr (formOf<T> == Form::Text) {
            out.text(value);
        } else {
            writeParts(value);
        }
    }

    ByteWriter out;
    ShapeTable shapes;

private:
    template <class T>
    void argument(std::string_view /*name*/, const cereal::NameValuePair<T>& pair) {
        argument(pair.name, pair.value);
    }
    template <class Base>
    void argument(std::string_view name, const cereal::base_class<Base>& base) {
        argument(name, *base.base_ptr);
    }
    template <class Base>
    void argument(std::string_view name, const cereal::virtual_base_class<Base>& base) {
        argument(name, *base.base_ptr);
    }
    template <class T>
    void argument(std::string_view name, const cereal::BinaryData<T>& bytes) {
        shapes.note(name, leaf<Kind::Text>);
        out.text({static_cast<const char*>(static_cast<const void*>(bytes.data)), bytes.size});
    }
    template <class T>
    void argument(std::string_view name, const cereal::SizeTag<T>& tag) {
        argument(name, static_cast<std::uint64_t>(tag.size));
    }
    template <class T>
    void argument(std::string_view name, const T& value) {
        static_assert(checkNoFunctionIsIgnored<T, ConvertsTo<cereal::BinaryOutputArchive>>() &&
                      checkNoFunctionIsIgnored<T, ConvertsTo<cereal::JSONOutputArchive>>());
        shapes.note(name, *shapeOf<T>());
        write(value);
    }

    template <class T>
    void writeParts(const T& value) {
        constexpr Form form = formOf<T>;
        if constexpr (form == Form::Array) {
            writeArray(value, anatomy::lengthOf<T>);
        } else if constexpr (Bitset<T>) {
            writeArray(value, value.size());
        } else if constexpr (anatomy::Container<T>) {
            writeContainer(value);
        } else if constexpr (form == Form::Adaptor) {
            write(anatomy::containerOf(value));
        } else if constexpr (form == Form::Optional || Box<T>) {
            out.open(Group::List, value ? 1 : 0);
            if (value) write(*value);
            out.close();
        } else if constexpr (form == Form::Record) {
            anatomy::withFields(value, [&](const auto&... fields) { this->writeTuple(fields...); });
        } else {
            writeByIndex(value, anatomy::indicesOf(anatomy::PartsOf<T>{}));
        }
    }

    // The shape of its values is known only afterwards, so room is left for the number.
    template <class T>
    void writeOwn(const T& value) {
        constexpr std::uint32_t version = Versioned<T> ? savedVersion<T> : 0;
        out.open(Group::Object, 1);
        const std::size_t place = out.bytes.size();
        const std::size_t mark = shapes.mark();
        out.number(std::uint32_t{0});
        callOwnFunction(*this, value, version);
        putLittleEndian(&out.bytes[place], shapes.numberOfValuesSince(mark, version));
        out.close();
    }

    template <class T>
    void writeCompared(const T& container) {
        out.open(Group::Object, 2);
        if constexpr (formOf<T> == Form::Hashed) {
            writeTuple(container.hash_function(), container.key_eq());
        } else if constexpr (formOf<T> == Form::Sorted) {
            write(container.key_comp());
        } else {
            write(comparatorOf(container));
        }
        writeParts(container);
        out.close();
    }

    template <class... Ts>
    void writeTuple(const Ts&... parts) {
        out.open(Group::Tuple, sizeof...(Ts));
        (write(parts), ...);
        out.close();
    }

    template <class T>
    void writeArray(const T& array, std::size_t length) {
        out.open(Group::Tuple, length);
        for (std::size_t n = 0; n != length; ++n) write(array[n]);
        out.close();
    }

    template <class T, std::size_t... N>
    void writeByIndex(const T& value, std::index_sequence<N...> /*each*/) {
        if constexpr (formOf<T> == Form::Tuple) {
            writeTuple(get<N>(value)...);
        } else if (value.valueless_by_exception()) {
            reportMisuse({"save"}, "a variant has lost its value to an exception", "assign it one");
        } else {
            ((value.index() == N ? writeTuple(std::uint32_t{N}, *get_if<N>(&value)) : void()), ...);
        }
    }

    template <class T>
    void writeContainer(const T& container) {
        using Element = typename T::value_type;
        out.open(Group::List,
                 static_cast<std::size_t>(std::distance(container.begin(), container.end())));
        if constexpr (formOf<T> == Form::Hashed) {
            std::vector<std::pair<std::string, const void*>> sorted;
            for (const Element& element : container) {
                BasicWriter alone(world_);  // so that no shape's number depends on the order
                alone.write(element);
                sorted.emplace_back(std::move(alone.out.bytes), TRIPTYCH_ADDRESS_OF(element));
            }
            std::sort(sorted.begin(), sorted.end());
            for (const auto& entry : sorted) write(*static_cast<const Element*>(entry.second));
        } else {
            for (const Element& element : container) write(element);
        }
        out.close();
    }

    static EntityId idOf(EntityId id) { return id; }

    template <class World>
    [[nodiscard]] EntityId idOf(BasicEntity<World> entity) const {
        if (entity.world() == nullptr || entity.entityId() == nullEntity) return nullEntity;
        if (entity.world() != world_) {
            reportMisuse({"save"}, entity, "belongs to another World, and a saved value holds it",
                         "hold its EntityId instead");
        }
        return entity;
    }

    const void* world_;
};

}  // namespace triptych::detail::saving
