// Sets of types that are known to be the same.
#pragma once

#include "yarn/program.hpp"

namespace plotc::yarn {

class Unifier {
  public:
    explicit Unifier(std::size_t enums)
        : first_unknown_(TypeId{raw(TypeId::FirstEnum) + static_cast<std::uint32_t>(enums)}) {
        while (parents_.next_id() != first_unknown_) {
            add_unknown();
        }
    }

    TypeId add_unknown() { return parents_.add(parents_.next_id()); }

    /// The known type of its set, or else the one unknown that stands for the set.
    TypeId find(TypeId type) {
        while (parents_[type] != type) {
            type = parents_[type] = parents_[parents_[type]];
        }
        return type;
    }

    bool is_known(TypeId type) { return find(type) < first_unknown_; }

    /// False if they are known to differ. A mistake agrees with everything, since it has been reported.
    bool unify(TypeId left, TypeId right) {
        const auto [low, high] = std::minmax({find(left), find(right)});
        if (high >= first_unknown_) {
            parents_[high] = low;
        }
        return high >= first_unknown_ || low == high || low == TypeId::Mistake;
    }

  private:
    TypeId first_unknown_;
    Table<TypeId, TypeId> parents_;
};

} // namespace plotc::yarn
