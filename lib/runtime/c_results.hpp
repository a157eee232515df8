// The runtime's values and events as the structs of plotc/plotc.h.
#pragma once

#include "plotc/player.hpp"
#include "plotc/plotc.h"

#include <cstddef>
#include <memory>

namespace plotc::capi {

/// Owns all that one result points to, so that the caller frees it with one call.
class Result {
  public:
    explicit Result(std::shared_ptr<const Bundle> bundle) : bundle_(std::move(bundle)) {}

    plotc_string describe(std::string_view text);
    plotc_string describe(const std::string& text) { return describe(std::string_view(text)); }
    plotc_strings describe(const std::vector<std::string>& texts);
    plotc_value describe(const Value& value);
    plotc_event describe(const Event& event);
    plotc_overridables describe(const std::vector<Overridable>& overridables);
    plotc_loaded describe(const Loaded& loaded);
    plotc_actors describe(const std::vector<Actor>& actors);

    /// Each of `rows`, described, in an array that lives as long as this does.
    template <class Rows, class Describe> auto* array_of(const Rows& rows, const Describe& describe_one) {
        auto described = std::make_shared<std::vector<std::invoke_result_t<Describe, decltype(*rows.begin())>>>();
        for (const auto& row : rows) {
            described->push_back(describe_one(row));
        }
        parts_.push_back(described);
        return described->data();
    }

    /// Gives up a description of `source`, which `free` will find its owner from.
    template <class Source> static auto* hand_over(std::shared_ptr<const Bundle> bundle, const Source& source) {
        auto owner = std::make_unique<Result>(std::move(bundle));
        using Root = decltype(owner->describe(source));
        static_assert(offsetof(Handed<Root>, root) == sizeof(void*));
        const Root* root = &owner->keep(Handed<Root>{owner.get(), owner->describe(source)})->root;
        static_cast<void>(owner.release()); // The pointer that stands before the root has it now.
        return root;
    }

    static const Result& owner_of(const void* root);

    const Bundle* bundle() const { return bundle_.get(); }
    /// The event that this describes, which holds its words in every locale.
    const std::optional<Event>& event() const { return event_; }

  private:
    template <class Root> struct Handed {
        const Result* owner;
        Root root;
    };

    template <class Part> const Part* keep(Part part) {
        const auto kept = std::make_shared<const Part>(std::move(part));
        parts_.push_back(kept);
        return kept.get();
    }

    const plotc_line* keep_line(const Line& line);
    plotc_lines describe(const std::vector<Line>& lines);

    std::shared_ptr<const Bundle> bundle_;
    std::vector<std::shared_ptr<const void>> parts_;
    std::optional<Event> event_;
};

/// A value from the caller. An enum's case, a set or a link stays a name, unless `wanted` says which enum it is of.
/// Throws std::invalid_argument.
Value read_value(const Bundle& bundle, const plotc_value& value, const Type& wanted = {});

} // namespace plotc::capi
