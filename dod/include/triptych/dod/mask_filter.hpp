// A Filter in the form of TypeSets, so that testing an entity takes a load and a mask.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <triptych/dod/type_sets.hpp>

namespace triptych::dod {

class MaskFilter {
public:
    using Word = TypeSets::Word;

    void reset(std::size_t width) {
        width_ = width;
        words_.assign(2 * width, 0);
    }

    // False if the opposite is demanded already.
    bool demand(std::uint32_t bit, bool present) {
        Word& cared = words_[bit / TypeSets::wordBits];
        Word& wanted = words_[width_ + bit / TypeSets::wordBits];
        const Word mask = TypeSets::maskOf(bit);
        if ((cared & mask) != 0) return ((wanted & mask) != 0) == present;
        cared |= mask;
        if (present) wanted |= mask;
        return true;
    }

    void beginGroup() { words_.resize(words_.size() + width_); }
    void addToGroup(std::uint32_t bit) {
        words_[words_.size() - width_ + bit / TypeSets::wordBits] |= TypeSets::maskOf(bit);
    }

    // Calls f(passes), where passes(id) tests one entity. Most Worlds need only the first form.
    template <class F>
    TRIPTYCH_INLINE void withTest(const TypeSets& sets, F f) const {
        if (words_.size() == 2) {
            f([all = sets.of(EntityId{}), cared = words_[0], wanted = words_[1]](EntityId id) {
                return (all[indexOf(id)] & cared) == wanted;
            });
        } else {
            f([&](EntityId id) { return passes(sets.of(id)); });
        }
    }

    [[nodiscard]] MemoryUsage memoryUsage() const { return memoryOf(words_); }

private:
    bool passes(const Word* set) const {
        for (std::size_t i = 0; i < width_; ++i) {
            if ((set[i] & words_[i]) != words_[width_ + i]) return false;
        }
        for (std::size_t group = 2 * width_; group < words_.size(); group += width_) {
            Word found = 0;
            for (std::size_t i = 0; i < width_; ++i) found |= set[i] & words_[group + i];
            if (found == 0) return false;
        }
        return true;
    }

    std::size_t width_ = 0;
    std::vector<Word> words_;  // the bits that matter, their wanted values, then each any<> group
};

}  // namespace triptych::dod
