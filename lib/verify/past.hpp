// The release that players' saves come from, and how each place and value of it carries over to the patched story.
//
// To search on from old saves, the old story's edges are grafted onto the model of the new one (graft.cpp). A
// playthrough then starts in the old story, and may cross over wherever a game could save. It does so by really saving
// and loading.
#pragma once

#include "runtime/finder.hpp"
#include "verify/model.hpp"

namespace plotc::verify {

/// In place of an option or an entry: the game saves there.
inline constexpr StepId saving{0xFFFFFFFEU};
/// Added to the id of what is the old story's own.
inline constexpr std::uint32_t old_mark = 1U << 31U;

/// As much of a Story as the search needs, from a bundle alone. The settings are those of today's.
Story story_of_release(const Bundle& old, const Story& now);

/// An argument that varies in the old story, and that a load hands on.
struct Handover {
    struct Source {
        ParameterId parameter{};
        std::uint32_t depth = 0; ///< As Slots::argument takes it.
    };

    std::size_t frame = 0; ///< In the new stack.
    ParameterId parameter{};
    std::vector<Source> sources; ///< There are several if it is not known which it is.
    bool is_copy = false;        ///< The slots of its one source hold the very numbers that its own will.
};

/// A moment at which a game can save, with where the save goes on under the new bundle.
struct Crossing {
    SpotId from{};
    /// The old edge that comes just before. With `none`, the game saves in place of choosing.
    EdgeId after = none<EdgeId>;
    std::vector<Frame> stack;
    std::vector<Arguments> arguments; ///< Those that are handed over have some value that would do.
    std::vector<Handover> handovers;
    /// The old arguments that may not fit any more, and so decide whether the save goes on here.
    std::vector<Handover::Source> misfits;

    Bindings::Values constants_at(const Bundle& bundle, std::size_t frame) const;
};

class Past {
  public:
    Past(const Model& old_model, const Bundle& now);

    /// The state that `save` gives, with the run started again if its place is lost.
    State load(const std::string& save) const;
    /// The slots of `model` that take their value from an old one.
    std::vector<SlotId> heirs_of(SlotId old_slot, const Model& model) const;
    std::optional<VariableId> heir_of(VariableId old_variable) const;
    std::optional<std::uint32_t> heir_of_entry(std::uint32_t index) const;
    /// Whether the ordered group that `old_slot` is of has the same choices in the same order in `heir`'s.
    bool keeps_group(const Slot& old_slot, const Slot& heir) const;
    /// The new index of each case of an old enum, if each has one of its own.
    std::optional<std::vector<double>> renumbering(const Type& old_type, const Type& type) const;

    const Model& old;
    std::vector<Crossing> crossings;
    /// The old edges that are proved never to be taken.
    Table<EdgeId, bool> is_ruled_out;

  private:
    State old_state_at(SpotId spot) const;
    Value value_that_fits(const Frame& frame, const OwnParameter& parameter) const;
    bool always_fits(const Type& old_type, const Type& type) const;
    /// The old story is at `place` when it saves.
    void add_crossing(SpotId from, EdgeId after, SpotId place, StepId last);
    void find_handovers(const State& saved, Crossing& crossing) const;
    std::vector<StepId> heirs_of_choice(StepId old_choice) const;
    std::vector<SlotId> heirs_of_variety(const Slot& slot, InstanceId owner, const Model& model) const;
    std::uint32_t heir_of_case(const Slot& old_slot, VariableId heir) const;

    const Bundle& now_;
    State first_;
    std::map<StepId, StepId> groups_; ///< Of the choices of the new story's ordered groups.
    mutable SaveFinder finder_;       ///< It only builds its indexes as it is asked.
};

/// Adds the old story to `model`, which has been laid out, and makes it start there.
void graft(Model& model, const Past& past);

/// Whether the new story can do, step for step, all that the old one can. Then old saves hold nothing that a new game
/// could not come to, however hard the story is to search. `matters` is of the slots of `model`.
bool is_contained(const Past& past, const Model& model, const Table<SlotId, bool>& matters);

} // namespace plotc::verify
