// Puts values together again, from what writer.hpp wrote. Each starts as `T{}`, so that a member
// which was not saved has its default.
//
// Each function is given the shape that the value was saved with, which the Matcher has accepted.
// Where that is certain to be the program's own, as in format 1 inside a type's own function, it is
// given the program's.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>

#include <triptych/addons/saving/describe.hpp>
#include <triptych/addons/saving/source.hpp>
#include <triptych/core/component/on_heap.hpp>

namespace triptych::detail::saving {

template <class T>
constexpr bool checkBlank() {
    constexpr bool exists = requires { T{}; };
    static_assert(exists, "load starts each value as T{}: give this type a default constructor.");
    return exists;
}

// A bit-field, a packed member or a const one cannot be written through a reference. So where it is
// cheap and possible, a record's fields are read into copies, and a new record is made of those.
template <class T>
concept Rebuilt = clonable<T> && sizeof(T) <= 1024 && !std::is_empty_v<T> && !hasArrayMember<T> &&
                  !anatomy::HasBase<T>;

template <class Access>
class BasicReader {
public:
    // Entities are bound to the World that will have them, whose type has that name.
    BasicReader(Source& source, void* world, std::string_view worldType)
        : in(source), world_(world), worldType_(worldType) {}

    // What a type's own functions expect of an archive.

    using is_saving = std::false_type;
    using is_loading = std::true_type;

    template <class... Ts>
    BasicReader& operator()(Ts&&... values) {
        (argument(nullptr, values), ...);
        return *this;
    }
    template <class T>
    BasicReader& operator&(T&& value) {
        return (*this)(value);
    }
    template <class T>
    BasicReader& operator>>(T&& value) {
        return (*this)(value);
    }

    // What `load` uses.

    template <class T>
    static OnHeap<T> blank() {
        if constexpr (checkBlank<T>()) {
            return OnHeap<T>(new T{});
        } else {
            return OnHeap<T>(nullptr);
        }
    }

    template <class T>
    OnHeap<T> make(const Shape& saved) {
        OnHeap<T> value = blank<T>();
        read(*value, saved);
        return value;
    }

    template <class T>
    void read(T& value, const Shape& given) {
        static_assert(!std::is_const_v<T>,
                      "load cannot write this const member: remove the const, or give the type "
                      "that holds it a template `serialize` function.");
        if constexpr (!std::is_const_v<T> && checkSavable<std::remove_const_t<T>>()) {
            if constexpr (Own<T>) {
                readOwn(value, inItsFormat(given));
            } else if constexpr (Compared<T>) {
                readCompared(value, inItsFormat(given));
            } else {
                readPlain(value, given);
            }
        }
    }

    Source& in;

private:
    // Only the program's shapes say what they were in format 1.
    static const Shape& inItsFormat(const Shape& shape) {
        return *(shape.inFormat1 != nullptr ? shape.inFormat1 : &shape);
    }

    template <class T>
    void argument(const char* /*name*/, cereal::NameValuePair<T>& pair) {
        argument(pair.name, pair.value);
    }
    template <class Base>
    void argument(const char* name, cereal::base_class<Base>& base) {
        argument(name, *base.base_ptr);
    }
    template <class Base>
    void argument(const char* name, cereal::virtual_base_class<Base>& base) {
        argument(name, *base.base_ptr);
    }
    template <class T>
    void argument(const char* name, cereal::BinaryData<T>& bytes) {
        arguments_->take(name, &leaf<Kind::Text>);
        const std::string_view found = in.text();
        if (found.size() != bytes.size) arguments_->refuseLength();
        found.copy(static_cast<char*>(static_cast<void*>(bytes.data)), found.size());
    }
    // The caller will allocate on the word of this count, so format 1 vouches for it at once.
    template <class T>
    void argument(const char* name, cereal::SizeTag<T>& tag) {
        std::uint64_t size = 0;
        argument(name, size);
        if (in.format1 != nullptr) in.format1->checksum(nullptr);
        tag.size = static_cast<std::remove_reference_t<T>>(size);
    }
    template <class T>
    void argument(const char* name, T& value) {
        if (name == nullptr && !arguments_->members.empty()) {
            name = arguments_->nameOfMemberAt(TRIPTYCH_ADDRESS_OF(value), &typeName<T>);
        }
        read(value, arguments_->take(name, shapeOf<std::remove_const_t<T>>()));
    }

    template <class T>
    void readPlain(T& value, const Shape& saved) {
        constexpr Form form = formOf<T>;
        if constexpr (Id<T>) {
            in.open(Group::Tuple, 2);
            const auto index = in.number<std::uint32_t>();
            bind(value, makeEntityId(index, in.number<std::uint32_t>()));
            in.close();
        } else if constexpr (Numeric<T>) {
            value = in.number<T>(UnfixedEnum<T> ? inItsFormat(saved).kind : kindOf<T>());
        } else if constexpr (Duration<T>) {
            value = T(in.number<typename T::rep>());
        } else if constexpr (form == Form::Text) {
            readText(value);
        } else if constexpr (form == Form::Array || Bitset<T>) {
            readArray(value, saved);
        } else if constexpr (anatomy::Container<T>) {
            readContainer(value, saved.element());
        } else if constexpr (form == Form::Adaptor) {
            read(anatomy::containerOf(value), saved);
            if constexpr (PriorityQueue<T>) restoreHeap(value);
        } else if constexpr (form == Form::Optional || Box<T>) {
            readOptional(value, saved.element());
        } else if constexpr (form == Form::Record) {
            readRecord(value, saved);
        } else {
            readByIndex(value, saved, anatomy::indicesOf(anatomy::PartsOf<T>{}));
        }
    }

    // Own functions

    template <class T>
    void readOwn(T& value, const Shape& saved) {
        const Shape& wanted = *shapeOf<T>();
        if (saved.kind == Kind::Unversioned || saved.kind == Kind::Versioned) {
            return readOwnInFormat1(value, saved.kind == Kind::Versioned);
        }
        if constexpr (ReadsPlain<T>) {
            if (saved.kind != Kind::Own) return readPlain(value, saved);
        }
        const Shape& values = in.openRecord(saved);
        Arguments arguments(in, &values, wanted);
        if constexpr (formOf<T> == Form::Record) {
            if (saved.kind == Kind::Record) noteMembers(value, arguments);
        }
        const std::uint32_t version = versionFor<T>(values.size);
        callWith(arguments, [&] { callOwnFunction(*this, value, version); });
    }

    template <class T>
    void readOwnInFormat1(T& value, bool hasVersion) {
        Arguments arguments(in, nullptr, *shapeOf<T>());
        in.open(Group::Object);
        if (hasVersion) in.format1->name("savedVersion");
        const std::uint32_t version = versionFor<T>(hasVersion ? in.number<std::uint32_t>() : 0);
        callWith(arguments, [&] {
            if constexpr (Versioned<T> && ReadsItself<T, std::uint32_t>) {
                loadAsInFormat1(*this, value, version);
            } else if constexpr (ReadsItself<T>) {
                loadAsInFormat1(*this, value);
            } else {
                refuseChanged(*shapeOf<T>(), "was saved by a function that it no longer has");
            }
        });
    }

    template <class T>
    static std::uint32_t versionFor(std::uint64_t saved) {
        if (saved > (Versioned<T> ? savedVersion<T> : 0)) refuseNewer(*shapeOf<T>());
        return static_cast<std::uint32_t>(saved);
    }

    template <class F>
    void callWith(Arguments& arguments, F call) {
        Arguments* const outer = std::exchange(arguments_, &arguments);
        const Shape* const outerOwner = std::exchange(owner_, &arguments.owner());
        call();
        owner_ = outerOwner;
        arguments_ = outer;
        arguments.finish();
        in.close();
    }

    template <class T>
    static void noteMembers(const T& record, Arguments& arguments) {
        anatomy::withFields(record, [&]<class... Fields>(const Fields&... fields) {
            [&]<std::size_t... N>(std::index_sequence<N...> /*each*/) {
                arguments.members = {
                    {TRIPTYCH_ADDRESS_OF(fields), &typeName<Fields>, memberName<T, N>.c_str()}...};
            }(std::index_sequence_for<Fields...>{});
        });
    }

    // Records

    template <class T>
    void readRecord(T& record, const Shape& saved) {
        const Shape& wanted = *shapeOf<T, true>();
        if constexpr (Rebuilt<T>) {
            T fresh = anatomy::withFields(record, [&](auto... fields) {
                this->readFields(saved, wanted, fields...);
                T made{std::move(fields)...};
                // NOLINTNEXTLINE(bugprone-use-after-move): it reads only integers
                anatomy::withFields(std::as_const(made), [&](const auto&... kept) {
                    if (!(isKept(kept, fields) && ...))
                        refuseChanged(wanted,
                                      "has a bit-field that is too narrow for its saved value");
                });
                return made;
            });
            if constexpr (std::is_move_assignable_v<T>) {
                record = std::move(fresh);
            } else {
                std::destroy_at(TRIPTYCH_ADDRESS_OF(record));
                std::construct_at(TRIPTYCH_ADDRESS_OF(record), std::move(fresh));
            }
        } else {
            anatomy::withFields(
                record, [&](auto&... fields) { this->readFields(saved, wanted, fields...); });
        }
    }

    template <class T>
    static bool isKept([[maybe_unused]] const T& kept, [[maybe_unused]] const T& given) {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            return toBits(kept) == toBits(given);
        } else {
            return true;
        }
    }

    template <class... Fields>
    void readFields(const Shape& saved, const Shape& wanted, Fields&... fields) {
        const Shape& record = in.openRecord(saved);
        if (record.size != 0) refuseNewer(wanted);
        const Targets& targets = in.matcher.targetsFor(record, wanted, wanted);
        const Shape* const outerOwner = std::exchange(owner_, &wanted);
        for (std::size_t n = 0; n != targets.size(); ++n) {
            const Shape& part = *record.parts[n].shape;
            [[maybe_unused]] std::size_t place = 0;
            if (targets[n] == dropped) in.skip(part);
            ((place++ == targets[n] ? read(fields, part) : void()), ...);
        }
        owner_ = outerOwner;
        in.close();
    }

    // Standard types

    template <class T>
    void readText(T& value) {
        const std::string_view text = in.text();
        if constexpr (anatomy::isFixedString<T>) {
            static constexpr Shape alone{.name = &typeName<T>};
            if (text.size() > T::capacity())
                refuseLongText(ownerOr(&alone), text.size(), T::capacity());
        }
        value = text;
    }

    template <class T>
    void readArray(T& array, const Shape& saved) {
        in.open(Group::Tuple, saved.size);
        if constexpr (Bitset<T>) {
            for (std::size_t n = 0; n != array.size(); ++n) array[n] = in.number<bool>();
        } else {
            for (auto& element : array) read(element, saved.element());
        }
        in.close();
    }

    template <class T>
    void readOptional(T& value, const Shape& saved) {
        const std::size_t size = in.open(Group::List);
        damagedUnless(size <= 1, "an optional holds several values");
        value.reset();
        if constexpr (Box<T>) {
            if (size == 1) value = make<Boxed<T>>(saved).release();
        } else if constexpr (checkBlank<Boxed<T>>()) {
            if (size == 1) value.emplace(std::move(*make<Boxed<T>>(saved)));
        }
        in.close();
    }

    template <class T, std::size_t... N>
    void readByIndex(T& value, const Shape& saved, std::index_sequence<N...> /*each*/) {
        if constexpr (formOf<T> == Form::Tuple) {
            in.open(Group::Tuple, sizeof...(N));
            (read(get<N>(value), *saved.parts[N].shape), ...);
        } else {
            const Targets& targets = in.matcher.targetsFor(saved, *shapeOf<T>(), *shapeOf<T>());
            in.open(Group::Tuple, 2);
            const auto index = in.number<std::uint32_t>();
            damagedUnless(index < targets.size(), "a variant has no such alternative");
            const Shape& part = *saved.parts[index].shape;
            if (targets[index] == dropped) in.skip(part);
            ((targets[index] == N ? readAlternative<N>(value, part) : void()), ...);
        }
        in.close();
    }

    template <std::size_t N, class T>
    void readAlternative(T& variant, const Shape& saved) {
        using Alternative = std::remove_cvref_t<decltype(get<N>(variant))>;
        variant.template emplace<N>(std::move(*make<Alternative>(saved)));
    }

    // A save from before the comparator had state leaves the one that the container starts with.
    template <class T>
    void readCompared(T& container, const Shape& saved) {
        if (saved.kind == Kind::Compared) {
            in.open(Group::Object, 2);
            container = emptyContainer<T>(saved.element());
            readPlain(container, *saved.parts[1].shape);
            in.close();
        } else {
            readPlain(container, saved);
        }
    }

    // The saved order is kept if it is still a heap, so that ties come out as they would have.
    template <class T>
    static void restoreHeap(T& queue) {
        auto& heap = anatomy::containerOf(queue);
        if (!std::is_heap(heap.begin(), heap.end(), comparatorOf(queue))) {
            std::make_heap(heap.begin(), heap.end(), comparatorOf(queue));
        }
    }

    template <class T>
    T emptyContainer(const Shape& saved) {
        const auto compare = make<ComparatorOf<T>>(saved);
        if constexpr (formOf<T> == Form::Hashed) {
            return T(0, compare->first, compare->second);
        } else {
            return T(*compare);
        }
    }

    // In format 1 the size has not been checked, so the container grows as elements are read.
    template <class T>
    void readContainer(T& container, const Shape& saved) {
        container.clear();
        const std::size_t size = in.open(Group::List);
        if constexpr (requires { container.reserve(size); }) {
            if (in.format1 == nullptr) container.reserve(size);
        }
        if constexpr (requires { typename T::mapped_type; }) {
            using Entry = std::pair<typename T::key_type, typename T::mapped_type>;
            readElements<Entry>(size, saved, [&](Entry& entry) {
                container.emplace_hint(container.end(), std::move(entry));
            });
        } else {
            readElements<typename T::value_type>(size, saved, [&](auto& element) {
                if constexpr (formOf<T> != Form::Sequence) {
                    container.emplace_hint(container.end(), std::move(element));
                } else if constexpr (requires { container.before_begin(); }) {
                    container.push_front(std::move(element));
                } else {
                    container.push_back(std::move(element));
                }
            });
            if constexpr (requires { container.before_begin(); }) container.reverse();
        }
        if constexpr (formOf<T> != Form::Sequence) {
            if (container.size() != size)
                refuseChanged(ownerOr(shapeOf<T>()),
                              "has a container that would lose elements, whose keys are now equal");
        }
        in.close();
    }

    template <class Element, class Keep>
    void readElements(std::size_t size, const Shape& saved, Keep keep) {
        if constexpr (checkBlank<Element>()) {
            for (; size != 0; --size) {
                Element element{};
                read(element, saved);
                keep(element);
            }
        }
    }

    [[nodiscard]] const Shape& ownerOr(const Shape* alone) const {
        return owner_ != nullptr ? *owner_ : *alone;
    }

    static void bind(EntityId& value, EntityId id) { value = id; }

    template <class World>
    void bind(BasicEntity<World>& entity, EntityId id) const {
        if (id != nullEntity && typeName<World>() != worldType_) {
            reportMisuse({"load"}, "a value holds an Entity of another backend's World",
                         "hold an EntityId, or this World's Entity");
        }
        entity = {id, id != nullEntity ? static_cast<World*>(world_) : nullptr};
    }

    void* world_;
    std::string_view worldType_;
    Arguments* arguments_ = nullptr;
    const Shape* owner_ = nullptr;  // the type whose members are being read, for messages
};

}  // namespace triptych::detail::saving
