#include "compat/twins.hpp"

#include "base/hash.hpp"
#include "compat/outline.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>
#include <vector>

namespace plotc {
namespace {

class TwinComparer {
  public:
    TwinComparer(Comparison& comparison, SaveFinder& old_finder, NodeId node, std::vector<bool>& is_spoken_for,
                 Mixups& mixups)
        : c_(comparison), old_finder_(old_finder), old_steps_(c_.old.nodes[node].steps),
          new_steps_(c_.now.nodes[c_.nodes[node]].steps), old_(outline_of(c_.old, node)),
          now_(outline_of(c_.now, c_.nodes[node])), taken_(old_.size(), none<StepId>), is_spoken_for_(is_spoken_for),
          mixups_(mixups) {}

    void run() {
        follow_ids();
        count_twins();
        judge();
        for (const StepId taken : taken_) {
            if (taken != none<StepId>) {
                is_spoken_for_[raw(taken)] = true;
            }
        }
    }

  private:
    void judge() {
        std::vector<std::uint32_t> twins;
        std::vector<StepId> link_menus;
        for (const StepId id : old_steps_) {
            const std::uint32_t i = old_position(id);
            if (const Counts& counts = counts_[old_[i].content]; is_statement(c_.old, id)) {
                if (counts.old > 1 || counts.now > 1 || (is_shared(i) && counts.now > 0)) {
                    twins.push_back(i);
                }
            } else if (is_found_by_links(id)) {
                link_menus.push_back(id);
            }
        }
        if (twins.empty() && link_menus.empty()) {
            return;
        }
        matches_ = align_outlines(old_, now_);
        for (std::uint32_t i = 0; i < old_.size(); ++i) {
            if (taken_[i] != none<StepId> && is_match(i, taken_[i])) {
                kept_.insert(taken_[i]);
            }
        }
        for (const std::uint32_t i : twins) {
            judge_twin(i);
        }
        judge_link_menus(link_menus);
    }

    struct Counts {
        std::uint32_t old = 0;
        std::uint32_t now = 0;
    };

    static bool is_statement(const Bundle& bundle, StepId id) {
        return bundle.steps[id].id.exists() && statement_under(bundle, id) == id;
    }
    std::uint32_t old_position(StepId id) const { return raw(id) - raw(old_steps_.first); }
    std::uint32_t new_position(StepId id) const { return raw(id) - raw(new_steps_.first); }
    StepId new_step(std::uint32_t position) const { return following(new_steps_.first, position); }
    bool is_match(std::uint32_t i, StepId id) const {
        return std::ranges::binary_search(matches_[i], new_position(id));
    }

    /// Whether what has its id also stands for a statement of another node that was merged into this one.
    bool is_shared(std::uint32_t i) const { return taken_[i] != none<StepId> && is_spoken_for_[raw(taken_[i])]; }

    bool has_id_of(StepId step, std::uint32_t i) const {
        return c_.now.spell(c_.now.steps[step].id) == c_.old.spell(c_.old.steps[following(old_steps_.first, i)].id);
    }

    /// Whether the writer, and neither the order of twins nor `plotc tag`, has said that `found` is the old statement.
    bool is_vouched_for(StepId id, StepId found) const {
        const std::uint32_t i = old_position(id);
        if (c_.old.steps[id].id.is_named() || !new_steps_.contains(found)) {
            return true;
        }
        if (has_id_of(found, i)) {
            return c_.has_written_id(found) && old_[i].content != now_[new_position(found)].content;
        }
        const Span span = c_.story.steps[found].span;
        const SourceFile& file = c_.sources[span.file];
        return file.view(file.line_at(span.begin)).find("#was:" + c_.old.spell(c_.old.steps[id].id)) !=
               std::string_view::npos;
    }

    /// Gives each statement that the writer has vouched for a content that only its heir shares.
    void follow_ids() {
        std::unordered_map<std::uint64_t, std::uint64_t> new_contents;
        std::vector<std::pair<std::uint32_t, StepId>> vouched;
        for (const StepId id : old_steps_) {
            const std::vector<StepId> found = is_statement(c_.old, id)
                                                  ? c_.finder.steps(c_.old.spell(c_.old.steps[id].id), Role::Any)
                                                  : std::vector<StepId>();
            if (!found.empty() && is_vouched_for(id, found.back())) {
                vouched.emplace_back(old_position(id), found.back());
            } else if (!found.empty()) {
                taken_[old_position(id)] = found.back();
                // The same words compile to other code once a constant or a default has changed.
                new_contents.emplace(old_[old_position(id)].content, now_[new_position(found.back())].content);
            }
        }
        for (OutlinedStep& item : old_) {
            const auto changed = new_contents.find(item.content);
            item.content = changed != new_contents.end() ? changed->second : item.content;
        }
        for (const StepId id : new_steps_) {
            if (is_spoken_for_[raw(id)] || (is_statement(c_.now, id) && has_come_from_elsewhere(id))) {
                now_[new_position(id)].content = hash_word(0, raw(id));
            }
        }
        for (const auto& [i, heir] : vouched) {
            old_[i].content = hash_word(hash_word(0, raw(heir)), new_steps_.contains(heir) ? 0 : i + 1);
            if (new_steps_.contains(heir)) {
                now_[new_position(heir)].content = old_[i].content;
                is_spoken_for_[raw(heir)] = true;
            }
        }
    }

    bool has_come_from_elsewhere(StepId id) {
        if (!c_.has_written_id(id)) {
            return false;
        }
        const std::vector<StepId> before = old_finder_.steps(c_.now.spell(c_.now.steps[id].id), Role::Any);
        return !before.empty() && !old_steps_.contains(before.back());
    }

    void count_twins() {
        for (const OutlinedStep& item : old_) {
            old_ranks_.push_back(counts_[item.content].old++);
        }
        for (const OutlinedStep& item : now_) {
            new_ranks_.push_back(counts_[item.content].now++);
        }
    }

    /// Yarn derives ids from the text as it is typed, so two steps that do the same need not be twins.
    bool is_typed_alike(StepId one, StepId other) const {
        const auto typed = [&](StepId id) {
            const Span span = c_.story.steps[first_deed(c_.now, id)].span;
            return c_.sources[span.file].view(span.slice());
        };
        return c_.takes_tags(one) || typed(one) == typed(other);
    }

    void judge_twin(std::uint32_t i) {
        const StepId taken = taken_[i];
        const bool is_possible = taken != none<StepId> && is_match(i, taken);
        const bool is_tagged = taken != none<StepId> && c_.has_written_id(taken);
        const auto rival = std::ranges::find_if(matches_[i], [&](std::uint32_t j) {
            const StepId step = new_step(j);
            if (!is_possible) {
                return !kept_.contains(step);
            }
            // A twin that alone has a tag is the newcomer.
            return step != taken && (is_tagged || !c_.has_written_id(step)) && is_typed_alike(taken, step);
        });
        const StepId heir = rival != matches_[i].end() ? new_step(*rival) : none<StepId>;
        if ((is_possible || is_shared(i)) && heir == none<StepId>) {
            return;
        }
        if (is_tagged && has_id_of(taken, i) && (is_possible || !is_tagged_by_order(i, heir))) {
            return;
        }
        mixups_[following(old_steps_.first, i)] = {taken, heir, is_possible};
    }

    /// Whether the tags are just what `plotc tag` writes once a twin has been added or removed.
    bool is_tagged_by_order(std::uint32_t i, StepId heir) {
        const Counts& counts = counts_[old_[i].content];
        return heir != none<StepId> && c_.has_written_id(heir) && !c_.now.steps[heir].id.is_named() &&
               counts.old != counts.now && old_ranks_[i] == new_ranks_[new_position(taken_[i])];
    }

    bool is_found_by_links(StepId menu) const {
        if (c_.old.steps[menu].action != Action::Menu || !new_steps_.contains(c_.places[menu])) {
            return false;
        }
        for (StepId at = c_.old.steps[menu].next; at != none<StepId>; at = c_.old.steps[at].other) {
            if (c_.old.steps[at].id.exists()) {
                return false;
            }
        }
        return true;
    }

    /// A save finds such a menu by the links that it shares with the saved one, and among equals by their order.
    void judge_link_menus(const std::vector<StepId>& menus) {
        std::unordered_map<StepId, std::size_t> takers;
        for (const StepId menu : menus) {
            ++takers[c_.places[menu]];
        }
        for (const StepId menu : menus) {
            const StepId taken = c_.places[menu];
            const std::uint32_t i = old_position(menu);
            const MenuName name = name_menu(c_.old, menu);
            const bool is_plainly_it = name.twins == 1 && name.options == name_options(c_.now, taken);
            const bool is_another = matches_[i].empty() ? takers[taken] > 1 : !is_match(i, taken);
            if (!is_plainly_it && is_another) {
                mixups_[menu] = {taken, matches_[i].empty() ? none<StepId> : new_step(matches_[i].front())};
            }
        }
    }

    Comparison& c_;
    SaveFinder& old_finder_;
    const IdRange<StepId> old_steps_;
    const IdRange<StepId> new_steps_;
    std::vector<OutlinedStep> old_;
    std::vector<OutlinedStep> now_;
    std::vector<StepId> taken_; ///< By old position: what has its id now, unless the writer has vouched for that.
    std::unordered_map<std::uint64_t, Counts> counts_; ///< By content.
    std::vector<std::uint32_t> old_ranks_;             ///< Among its twins.
    std::vector<std::uint32_t> new_ranks_;
    std::vector<Matches> matches_;
    std::unordered_set<StepId> kept_;  ///< New statements that can be the old one of their id.
    std::vector<bool>& is_spoken_for_; ///< New steps that nodes compared earlier have found.
    Mixups& mixups_;
};

} // namespace

Mixups find_mixups(Comparison& comparison) {
    Mixups mixups;
    SaveFinder old_finder(comparison.old);
    std::vector<bool> is_spoken_for(comparison.now.steps.size());
    // Of nodes that were merged, the one that has kept its name has first claim.
    for (const bool has_kept_name : {true, false}) {
        for (const NodeId node : comparison.old.nodes.ids()) {
            if (const NodeId now = comparison.nodes[node];
                now != none<NodeId> &&
                (node_name(comparison.old, node) == node_name(comparison.now, now)) == has_kept_name) {
                TwinComparer(comparison, old_finder, node, is_spoken_for, mixups).run();
            }
        }
    }
    return mixups;
}

} // namespace plotc
