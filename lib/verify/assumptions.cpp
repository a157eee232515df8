// What a verdict takes for granted. Only what bears on this story is listed, so that the list is worth reading.
#include "verify/conclude.hpp"

namespace plotc::verify {
namespace {

class AssumptionLister {
  public:
    explicit AssumptionLister(const Inquiry& inquiry)
        : inquiry_(inquiry), model_(inquiry.model), story_(model_.story), bundle_(model_.bundle) {}

    Assumptions list() {
        add_slots();
        add_entries();
        add_sites();
        add_unknown_names();
        for (const NodeId node : find_unstarted_links(inquiry_)) {
            add(Assumption::UnstartedLinks, name_of(node));
        }
        return std::move(used_);
    }

  private:
    void add(Assumption assumption, const std::string& name) {
        if (seen_.emplace(assumption, name).second) {
            used_[assumption].push_back(name);
        }
    }

    std::string name_of(NodeId node) const {
        return bundle_.spell(Link{InstanceId{raw(bundle_.nodes[node].graph)}, node});
    }

    void add_slots() {
        for (const SlotId id : model_.slots.ids()) {
            const Slot& slot = model_.slots[id];
            if (!inquiry_.matters[id]) {
                continue;
            }
            remembers_ |= slot.is_stored() && slot.is != Slot::Is::Started && slot.is != Slot::Is::Reached &&
                          slot.is != Slot::Is::Argument;
            if (slot.is == Slot::Is::Variable) {
                add(Assumption::ScriptVariables, model_.slots.name_of(id));
            }
            if (slot.is == Slot::Is::Extern && bundle_.variables[VariableId{slot.id}].storage == Storage::Var &&
                !model_.slots.roles().shared_variables.contains(VariableId{slot.id})) {
                add(Assumption::GameVariables, model_.slots.name_of(id));
            }
            if (slot.is_counter() && slot.is != Slot::Is::Sum && slot.is != Slot::Is::Visits &&
                !every_int.covers(inquiry_.solver.values_in({}, id))) {
                add(Assumption::NoOverflow, model_.slots.name_of(id));
            }
        }
        for (const SlotId id : model_.excusing_slots) {
            add(Assumption::UnstatedValues, model_.slots.name_of(id));
        }
    }

    void add_entries() {
        for (std::uint32_t index = 0; index < bundle_.entries.size(); ++index) {
            const Entry& entry = bundle_.entries[index];
            const std::string name = bundle_.spell(entry.link);
            if (!story_.are_entries_listed && (story_.nodes[entry.link.node].entry == NodeSource::Starts::Untagged ||
                                               bundle_.dialect_of(entry.link.node).names_nodes_by_title)) {
                add(Assumption::InferredEntries, name);
            }
            if (!entry.once && remembers_ && !story_.game.starts_once) {
                add(Assumption::RepeatedEntries, name);
            }
            if (model_.excuses_second_starts &&
                model_.slots.find(Slot::Is::Begun, none<InstanceId>, index) != none<SlotId>) {
                add(Assumption::FirstStarts, name);
            }
        }
    }

    void add_sites() {
        for (const Site& site : model_.sites) {
            const StepId step = site.frame.step;
            const std::string_view command = game_command_at(bundle_, step).value_or("");
            if (!inquiry_.has_run(step)) {
                continue;
            }
            if (site.may_end) {
                add(Assumption::GameTitles, name_of(site.frame.node));
            }
            if (site.stops == Site::Stops::Yes && !ends_dialogue(story_, step)) {
                add(Assumption::LastScreens, name_of(site.frame.node));
            }
            if (site.stops <= Site::Stops::Unknown && !command.empty() && !story_.game.ends_dialogue) {
                add(Assumption::CommandsGoOn, std::string(command));
            }
            if (bundle_.steps[step].action == Action::Select && conventions_of(bundle_, step).has_node_groups) {
                add(Assumption::AnySaliency, name_of(site.frame.node));
            }
        }
    }

    /// One plotc.toml may serve several Yarn projects, so a name that this story lacks need not be a mistake.
    void add_unknown_names() {
        const GameSettings& game = story_.game;
        for (const std::string& name : game.sets) {
            const std::optional<VariableId> id = bundle_.find_variable(name);
            if (!id || bundle_.variables[*id].storage == Storage::Let) {
                add(Assumption::UnknownNames, name);
            }
        }
        for (const std::string& name : game.starts_once.value_or(std::vector<std::string>())) {
            if (std::ranges::count(bundle_.entries, bundle_.find_link(name).value_or(Link{}), &Entry::link) == 0) {
                add(Assumption::UnknownNames, name);
            }
        }
        std::set<std::string_view> commands;
        for (const StepId step : game.ends_dialogue ? bundle_.steps.ids() : IdRange<StepId>()) {
            commands.insert(game_command_at(bundle_, step).value_or(""));
        }
        for (const std::string& name : game.ends_dialogue.value_or(std::vector<std::string>())) {
            if (!commands.contains(name)) {
                add(Assumption::UnknownNames, name);
            }
        }
    }

    const Inquiry& inquiry_;
    const Model& model_;
    const Story& story_;
    const Bundle& bundle_;
    Assumptions used_;
    std::set<std::pair<Assumption, std::string>> seen_;
    bool remembers_ = false; ///< Whether one run can change what another does.
};

} // namespace

Assumptions list_assumptions(const Inquiry& inquiry) { return AssumptionLister(inquiry).list(); }

std::set<NodeId> find_unstarted_links(const Inquiry& inquiry) {
    const Story& story = inquiry.model.story;
    const Bundle& bundle = story.bundle;
    std::set<NodeId> nodes;
    const auto add = [&](const Value& value) {
        const Link* link = std::get_if<Link>(&value);
        if (link != nullptr && link->is_place() && !inquiry.has_run(bundle.nodes[link->node].steps.first)) {
            nodes.insert(link->node);
        }
    };
    for (const LikelyTarget& likely : story.likely_targets) {
        add(likely.link);
    }
    std::multimap<StepId, const Use*> uses;
    for (const Use& use : story.uses) {
        if (use.kind == Kind::Link && use.step != none<StepId> && bundle.steps[use.step].action == Action::Command) {
            uses.emplace(use.step, &use);
        }
    }
    for (const Site& site : inquiry.model.sites) {
        for (auto [use, end] = uses.equal_range(site.frame.step); use != end; ++use) {
            add(story.value_of(*use->second, site.frame.instance).value_or(false));
        }
    }
    return nodes;
}

} // namespace plotc::verify
