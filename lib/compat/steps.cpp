// Lines, options, commands, menus and onces. One statement gives one finding, whatever a save could hold about it.
#include "base/unicode.hpp"
#include "compat/outline.hpp"
#include "compat/twins.hpp"
#include "runtime/route.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc {
namespace {

/// A reworded line stands close to where the old one did; looking further only finds strangers.
constexpr std::uint32_t farthest_heir = 64;

constexpr std::string_view untaggable = "Yarn knows it only by its text and its node, so put it back as it was";

void find_places(Comparison& c) {
    for (const StepId id : c.old.steps.ids()) {
        const Step& step = c.old.steps[id];
        std::optional<StepId> found;
        if (const std::optional<Role> role = place_role(step)) {
            const std::vector<StepId> parts = c.finder.steps(c.old.spell(step.id), *role);
            found = parts.empty() ? found : parts.back();
        } else if (step.action == Action::Menu) {
            // Ids settle most menus, without a search of the node for its links.
            found = c.finder.menu(none<NodeId>, {name_options(c.old, id)});
            found = found ? found : c.finder.menu(c.nodes[c.old.node_of(id)], name_menu(c.old, id));
        }
        c.places.add(found.value_or(none<StepId>));
    }
}

/// Whether every place that the old `play` led to is now in its own node, so that saves can do without it.
bool is_written_out(const Comparison& c, StepId play) {
    const NodeId home = c.old.node_of(play);
    if (!fixed_target(c.old, c.old.steps[play])) {
        return false;
    }
    const auto is_at_home = [&](NodeId node) {
        for (const StepId id : c.old.nodes[node].steps) {
            const Step& step = c.old.steps[id];
            const bool is_place = place_role(step) || step.action == Action::Menu;
            if (is_place ? node == home || !c.now.nodes[c.nodes[home]].steps.contains(c.places[id])
                         : step.follows_link() && !fixed_target(c.old, step)) {
                return false;
            }
        }
        return true;
    };
    const std::vector<NodeId> targets = c.old_links.targets_of(play);
    return std::ranges::all_of(targets, is_at_home) && std::ranges::all_of(c.old_links.onward(targets), is_at_home);
}

std::string quote_step(const Bundle& bundle, const Step& step) {
    constexpr std::size_t longest = 60;
    if (step.text == none<TextId>) {
        if (step.action == Action::Command || step.action == Action::Play) {
            const std::string_view name =
                step.action == Action::Play ? "Play" : std::string_view(bundle.commands[step.command()].name);
            // A Yarn command that nothing declares is all one text.
            const std::vector<std::string_view> parts = literal_parts(bundle, step);
            return fmt::format("the command `{}`",
                               name.empty() && !parts.empty() ? parts.back().substr(0, parts.back().find(' ')) : name);
        }
        return fmt::format("the statement with the id `{}`", bundle.spell(step.id));
    }
    const std::string_view words = bundle.texts[step.text].pattern;
    std::size_t size = std::min(words.size(), longest);
    while (size < words.size() && is_continuation_byte(words[size])) {
        ++size;
    }
    return fmt::format("the {} \"{}{}\"", step.action == Action::Option ? "option" : "line", words.substr(0, size),
                       size < words.size() ? "..." : "");
}

class StepComparer {
  public:
    explicit StepComparer(Comparison& comparison)
        : c_(comparison), mixups_(find_mixups(comparison)), is_claimed_(comparison.now.steps.size()),
          is_reported_(comparison.old.steps.size()) {}

    void run() {
        survey();
        for (const NodeId node : c_.old.nodes.ids()) {
            node_ = node;
            home_ = c_.nodes[node] != none<NodeId> ? c_.now.nodes[c_.nodes[node]].steps : IdRange<StepId>();
            cursor_ = home_.first;
            for (const StepId id : c_.old.nodes[node].steps) {
                if (c_.old.steps[id].id.exists() && !shares_id_of_guard(c_.old, id)) {
                    compare_statement(id);
                }
            }
            for (const StepId id : c_.old.nodes[node].steps) {
                if (c_.old.steps[id].action == Action::Menu && !home_.empty()) {
                    compare_menu(id);
                }
            }
        }
    }

  private:
    void survey() {
        for (const Step& step : c_.old.steps) {
            for (const StepId kept : c_.finder.steps(c_.old.spell(step.id), Role::Any)) {
                is_claimed_[raw(kept)] = true;
            }
        }
        for (const auto& item : mixups_) {
            if (item.second.heir != none<StepId>) {
                is_claimed_[raw(item.second.heir)] = true;
            }
        }
        for (const StepId id : c_.now.steps.ids()) {
            if (const Step& step = c_.now.steps[id]; !is_claimed_[raw(id)] && step.text != none<TextId>) {
                new_words_.emplace(c_.now.texts[step.text].pattern, id);
            }
        }
    }

    std::string obstacle_to(StepId step) const { return c_.obstacle(node_, c_.now.node_of(step)); }
    bool is_in_reach(StepId step) const { return obstacle_to(step).empty(); }

    bool is_kept(const std::string& id, Role role) {
        const std::vector<StepId> found = c_.finder.steps(id, role);
        return !found.empty() && is_in_reach(found.back());
    }

    /// The same words close by, or else anywhere, or else the next new statement of the same kind.
    std::optional<StepId> guess_heir(const Step& old) {
        const auto has_same_words = [&](const Step& step) {
            return old.text != none<TextId> && step.text != none<TextId> &&
                   c_.old.texts[old.text].pattern == c_.now.texts[step.text].pattern;
        };
        std::optional<StepId> alike;
        const StepId stop = std::min(home_.stop, following(cursor_, farthest_heir));
        for (StepId id = cursor_; id < stop && !is_claimed_[raw(id)]; id = following(id)) {
            const Step& step = c_.now.steps[id];
            if (has_same_words(step)) {
                return id;
            }
            const bool is_same_kind = step.id.exists() && step.action == old.action &&
                                      (old.action != Action::Command ||
                                       c_.old.commands[old.command()].name == c_.now.commands[step.command()].name);
            alike = !alike && is_same_kind ? id : alike;
        }
        const auto moved =
            old.text != none<TextId> ? new_words_.find(c_.old.texts[old.text].pattern) : new_words_.end();
        return moved != new_words_.end() && !is_claimed_[raw(moved->second)] ? moved->second : alike;
    }

    void pass(StepId step) {
        is_claimed_[raw(step)] = true;
        if (home_.contains(step)) {
            cursor_ = following(step);
        }
    }

    /// What saves can hold about a statement, or would lose of it.
    struct Holdings {
        bool place = false;
        bool once = false;
        bool seen = false;

        bool any() const { return place || once || seen; }
        std::string name(const std::string& id) const {
            return fmt::format("{}{}{}{}", place ? "place " : "", once ? "once " : "", seen ? "seen " : "", id);
        }
    };

    std::string describe(const Step& old) const {
        return fmt::format("{} in `{}`", quote_step(c_.old, old), c_.old.nodes[node_].name);
    }

    void compare_statement(StepId first) {
        const StepId last = statement_under(c_.old, first);
        const Step& guard = c_.old.steps[first];
        const Step& old = c_.old.steps[last];
        const std::string id = c_.old.spell(old.id);
        const std::optional<Role> role = place_role(old);
        const Holdings held{role.has_value(), guard.once, guard.watched || old.watched};
        const std::vector<StepId> same = c_.finder.steps(id, Role::Any);
        // A node that is gone stands for all that went with it, but not for what has happened to the rest.
        if (home_.empty() && (same.empty() || !is_in_reach(same.back()))) {
            return;
        }
        const auto mixup = mixups_.find(last);
        if (mixup != mixups_.end() && mixup->second.taken != none<StepId> && held.any()) {
            is_reported_[raw(first)] = true;
            report_mixup(old, held, mixup->second);
            return;
        }
        const bool is_needless = role == Role::Play && same.empty() && is_written_out(c_, last);
        const Holdings lost{role && !is_needless && !is_kept(id, *role), held.once && !is_kept(id, Role::Once),
                            held.seen && same.empty()};
        std::optional<StepId> heir = same.empty() ? std::nullopt : std::optional(same.back());
        if (!heir && lost.any()) {
            const bool has_twin = mixup != mixups_.end() && mixup->second.heir != none<StepId>;
            heir = has_twin ? mixup->second.heir : guess_heir(old);
        }
        if (heir) {
            pass(*heir);
        }
        if (!lost.any()) {
            return;
        }
        is_reported_[raw(first)] = true;
        const Span span = heir ? c_.story.steps[*heir].span : c_.story.declared_at(c_.nodes[node_]);
        Diagnostic& diagnostic =
            lost.once && (heir || !role)
                ? c_.report(Rule::RepeatedOnce, lost.name(id), span,
                            fmt::format("saves that have spent the `[once]` on {} could run it again", describe(old)))
                : c_.report(lost.place ? Rule::LostPlace : Rule::LostValue, lost.name(id), span,
                            fmt::format("{} is gone, and saves may {}", describe(old),
                                        lost.place ? "stand there" : "have seen it"));
        diagnostic.with_help(heir ? advise(id, *heir, !same.empty(), lost.once) : advise_without_heir(old));
    }

    void report_mixup(const Step& old, const Holdings& held, const Mixup& mixup) {
        const std::string id = c_.old.spell(old.id);
        const std::optional<StepId> heir = mixup.heir != none<StepId> ? mixup.heir : guess_heir(old);
        if (heir) {
            pass(*heir);
        }
        const Span taken = c_.story.steps[mixup.taken].span;
        const Span span = heir ? c_.story.steps[*heir].span : taken;
        Diagnostic& found =
            c_.report(held.once ? Rule::RepeatedOnce : (held.place ? Rule::LostPlace : Rule::LostValue),
                      "twin " + held.name(id), span,
                      fmt::format("saves {} take another that says the same for {}{}", mixup.is_tie ? "may" : "would",
                                  describe(old), held.once ? ", so the wrong `[once]` would be spent" : ""));
        if (heir) {
            found.with_note(taken, "this one has its id now");
        }
        if (!c_.takes_tags(mixup.taken)) {
            found.with_help("Yarn knows these only by their text and order: keep the old ones as they were, and type "
                            "a new one differently, if only by a space between its words");
        } else if (!heir) {
            found.with_help(fmt::format("put it back, or end the statement that takes its place with `{}`",
                                        id_tag(mixup.taken, id)));
        } else if (mixup.is_tie) {
            found.with_help(fmt::format("say which was there before: end its line with `{}`", id_tag(*heir, id)));
        } else {
            found.with_help(advise_id(id, *heir) +
                            (c_.has_written_id(mixup.taken) ? ", and take that from the other" : ""));
        }
    }

    bool is_in_yarn(StepId step) const { return c_.now.is_in_yarn(c_.now.node_of(step)); }
    std::string id_tag(StepId step, const std::string& id) const { return (is_in_yarn(step) ? "#line:" : "#id:") + id; }

    std::string advise_id(const std::string& id, StepId heir) const {
        return fmt::format("if this takes its place, end this line with `{}`{}", id_tag(heir, id),
                           c_.has_written_id(heir) ? " in place of the id that it has" : "");
    }

    std::string advise_without_heir(const Step& old) const {
        const std::string id = c_.old.spell(old.id);
        if (c_.now.is_in_yarn(c_.nodes[node_])) {
            return old.text != none<TextId> ? fmt::format("end the line that takes its place with `#line:{}`", id)
                                            : std::string(untaggable);
        }
        return fmt::format("end the {} that takes its place with `#was:{}`",
                           old.action == Action::Play ? "Play" : "statement", id);
    }

    std::string advise(const std::string& id, StepId heir, bool has_same_id, bool loses_once) const {
        if (!is_in_reach(heir)) {
            return obstacle_to(heir) + "; move it back, or leave a statement there with its id";
        }
        if (has_same_id) {
            return loses_once ? "put the `[once]` back"
                              : "this is another kind of statement now; move the id to one of the old kind";
        }
        if (!c_.takes_tags(heir)) {
            return std::string(untaggable);
        }
        const bool keeps_own_id = c_.has_written_id(heir) && !is_in_yarn(heir);
        return keeps_own_id ? fmt::format("if this takes its place, end this line with `#was:{}`", id)
                            : advise_id(id, heir);
    }

    /// Whether the findings about a menu's options say all that there is to say.
    bool went_with_its_options(StepId menu) const {
        bool has_finding = false;
        for (StepId at = c_.old.steps[menu].next; at != none<StepId>; at = c_.old.steps[at].other) {
            if (c_.old.steps[at].id.exists() && !is_reported_[raw(at)]) {
                return false;
            }
            has_finding = has_finding || is_reported_[raw(at)];
        }
        return has_finding;
    }

    void compare_menu(StepId menu) {
        if (went_with_its_options(menu)) {
            return;
        }
        const auto mixup = mixups_.find(menu);
        if (c_.places[menu] != none<StepId> && is_in_reach(c_.places[menu]) && mixup == mixups_.end()) {
            return;
        }
        const std::string option = name_options(c_.old, menu).front();
        const std::string name = fmt::format("menu {} in {}", option, node_name(c_.old, node_));
        if (mixup != mixups_.end()) {
            c_.report(Rule::LostPlace, name, c_.story.steps[mixup->second.taken].span,
                      fmt::format("a save at another menu with the option `{}` would open this one", option))
                .with_help("menus of links are known by their links and their order, so keep those as they were");
        } else {
            c_.report(Rule::LostPlace, name, c_.story.declared_at(c_.nodes[node_]),
                      fmt::format("a save at the menu with the option `{}` would not know which menu to open", option))
                .with_help("keep most of its options together in one menu of this node");
        }
    }

    Comparison& c_;
    const Mixups mixups_;
    std::vector<bool> is_claimed_;  ///< New steps that an old one accounts for.
    std::vector<bool> is_reported_; ///< Old steps.
    std::unordered_map<std::string_view, StepId> new_words_;
    NodeId node_{};        ///< The old node under comparison.
    IdRange<StepId> home_; ///< Its steps now; none if it is gone.
    StepId cursor_{};      ///< In the new node, just after the last statement that was accounted for.
};

} // namespace

void compare_steps(Comparison& comparison) {
    find_places(comparison);
    StepComparer(comparison).run();
}

} // namespace plotc
