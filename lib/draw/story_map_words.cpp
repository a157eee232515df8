// What a StoryMap says of a step or a node, in the script's own words.
#include "base/unicode.hpp"
#include "draw/story_map.hpp"
#include "plotc/interpreter.hpp"
#include "sema/literals.hpp"
#include "sema/order_words.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

/// The brackets that open in `span` or straight after it, with all that is in them.
std::string_view brackets_at(const SourceFile& file, Span span) {
    const std::string_view text = file.view({span.begin, file.line_at(span.begin).end});
    const std::size_t open = text.find('(');
    const std::size_t size = span.end - span.begin;
    if (open == std::string_view::npos || (open > size && !trim(text.substr(size, open - size)).empty())) {
        return "";
    }
    int depth = 0;
    bool is_quoted = false;
    for (std::size_t at = open; at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
        is_quoted ^= text[at] == '"';
        depth += is_quoted ? 0 : (text[at] == '(' ? 1 : 0) - (text[at] == ')' ? 1 : 0);
        if (depth == 0) {
            return text.substr(open, at + 1 - open);
        }
    }
    return text.substr(open);
}

} // namespace

std::string_view StoryMap::parameters_of(NodeId node) const {
    const Span name = story_.declared_at(node);
    return bundle_.nodes[node].parameters.empty() ? "" : brackets_at(sources_[name.file], name);
}

std::string_view StoryMap::arguments_of(StepId link) const {
    const std::optional<Link> target =
        bundle_.steps[link].follows_link() ? story_.target_of(link, own_instance(link)) : std::nullopt;
    const Span span = story_.steps[link].span;
    const bool takes_any = target && target->is_place() && !bundle_.nodes[target->node].parameters.empty();
    return takes_any ? brackets_at(sources_[span.file], span) : "";
}

void StoryMap::note_turns(StepId group) {
    const Order order = bundle_.steps[group].order();
    int turn = 0;
    for (StepId id = bundle_.steps[group].next; id != none<StepId>; id = bundle_.steps[id].other) {
        turns_[id] = order == Order::Shuffle ? "(shuffle)" : fmt::format("({} {})", word_of(order), ++turn);
    }
}

std::string_view StoryMap::text_of(StepId step) const {
    const Span span = story_.steps[step].span;
    return sources_[span.file].view(span.slice());
}

std::string StoryMap::prose_of(StepId line, bool with_speaker) const {
    const std::string_view text = text_of(line);
    std::string prose =
        unescape(text.substr(with_speaker ? 0 : std::min<std::size_t>(story_.steps[line].words, text.size())), true);
    std::ranges::replace(prose, '\n', ' ');
    std::ranges::replace(prose, '\t', ' ');
    return prose;
}

std::string_view StoryMap::guard_of(StepId step) const {
    return trim(sources_[story_.steps[step].span.file].view(story_.steps[step].guard));
}

std::string StoryMap::describe_member(StepId member) const {
    const Action action = bundle_.steps[member].action;
    std::string text(guard_of(member));
    const auto add = [&](std::string_view more) { text.append(text.empty() || more.empty() ? "" : " ").append(more); };
    StepId words = action == Action::Option ? member : none<StepId>;
    if (action == Action::LinkOption || action == Action::LinkChoice) {
        const std::optional<Link> target = story_.target_of(member, own_instance(member));
        const Opening opening = target && target->is_place() ? opening_of(bundle_, target->node) : Opening{};
        add(opening.guard == none<StepId> ? "" : guard_of(opening.guard));
        words = action == Action::LinkOption ? opening.line : words;
    }
    if (words != none<StepId>) {
        add(prose_of(words, false));
    } else if (const NodeId node = bundle_.node_of(member); conventions_of(bundle_, node).has_node_groups) {
        std::erase(text, '\r');
        std::ranges::replace(text, '\n', ' ');
        text = text.empty() || text.starts_with("<<") ? text : "when: " + text;
    } else if (action != Action::LinkOption && story_.steps[member].origin != StepSource::Origin::Unreadable) {
        add(turns_.contains(member) ? turns_.at(member) : "(at random)");
    }
    return text;
}

} // namespace plotc
