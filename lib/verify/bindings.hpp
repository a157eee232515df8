// Most parameters are only ever given constants. A node is then searched once for each set of those, as if it had been
// written out for each, and no slot has to hold them. This also settles where a link parameter leads.
#pragma once

#include "verify/slots.hpp"

namespace plotc::verify {

/// The constants that a node of one instance has been given.
enum class BindingId : std::uint32_t {};
inline constexpr BindingId no_parameters{0};

class Bindings {
  public:
    /// By position. A parameter that varies has none.
    using Values = std::vector<std::optional<Value>>;

    Bindings(const Bundle& bundle, const Slots& slots)
        : bundle_(bundle), slots_(slots), varying_(slots.roles().varying_parameters), values_(1) {}

    /// A parameter varies from now on if it is given no constant, or if its node has had more than `most` bindings.
    BindingId add(Link place, Values given, std::size_t most);
    /// Of the frame at `index`; `none` if there is no such.
    BindingId find(std::span<const Frame> stack, std::span<const Arguments> arguments, std::size_t index) const;

    const Values& operator[](BindingId id) const { return values_[id]; }
    const std::set<ParameterId>& varying() const { return varying_; }

  private:
    using Key = std::pair<Link, std::vector<double>>;

    /// Drops the values of the parameters that vary.
    Key key_of(Link place, Values& values) const;

    const Bundle& bundle_;
    const Slots& slots_;
    std::set<ParameterId> varying_;
    Table<BindingId, Values> values_;
    std::map<Key, BindingId> ids_;
    std::map<Link, std::vector<BindingId>> by_place_;
};

} // namespace plotc::verify
