#include "strings/context.hpp"

#include "base/unicode.hpp"
#include "strings/link_targets.hpp"

namespace plotc {
namespace {

/// Flow only moves down a node, so one pass is enough.
void pass_texts_down(const Bundle& bundle, const Node& node, Table<StepId, TextId>& before) {
    const auto offer = [&](StepId to, TextId text) {
        if (to != none<StepId> && text != none<TextId> && (before[to] == none<TextId> || before[to] < text)) {
            before[to] = text;
        }
    };
    for (const StepId id : node.steps) {
        const Step& step = bundle.steps[id];
        const bool has_words = step.text != none<TextId> && !bundle.texts[step.text].pattern.empty();
        offer(step.next, has_words ? step.text : before[id]);
        offer(step.other, before[id]);
    }
}

std::string_view comment_after(std::string_view rest) {
    bool is_quoted = false;
    for (std::size_t at = 0; at < rest.size(); at += rest[at] == '\\' ? 2U : 1U) {
        is_quoted = is_quoted != (rest[at] == '"');
        if (!is_quoted && rest.substr(at).starts_with("//") &&
            (at == 0 || is_gap(last_point(rest.substr(0, at)).value))) {
            return rest.substr(at);
        }
    }
    return {};
}

} // namespace

Table<StepId, TextId> find_texts_before(const Story& story) {
    const Bundle& bundle = story.bundle;
    Table<StepId, TextId> before(bundle.steps.size(), none<TextId>);
    Table<NodeId, TextId> on_arrival(bundle.nodes.size(), none<TextId>);
    const GivenLinks given(bundle);
    for (const Node& node : bundle.nodes) {
        pass_texts_down(bundle, node, before);
        for (const StepId id : node.steps) {
            for (const NodeId target : nodes_after(story, given, node, id)) {
                on_arrival[target] = on_arrival[target] == none<TextId> ? before[id] : on_arrival[target];
            }
        }
    }
    for (const Entry& entry : bundle.entries) {
        if (entry.link.is_place()) {
            on_arrival[entry.link.node] = none<TextId>; // a story's first line answers nothing
        }
    }
    for (const NodeId node : bundle.nodes.ids()) {
        for (const StepId id : bundle.nodes[node].steps) {
            before[id] = before[id] == none<TextId> ? on_arrival[node] : before[id];
        }
    }
    return before;
}

std::string comment_around(const SourceFile& file, Slice slice) {
    const std::string_view text = file.text;
    Slice line = file.line_at(slice.begin);
    std::vector<std::string_view> comments{comment_after(file.view({std::min(slice.end, line.end), line.end}))};
    while (line.begin > 0) {
        line = file.line_at(line.begin - (text.substr(0, line.begin).ends_with("\r\n") ? 2 : 1));
        if (!trim(file.view(line)).starts_with("//")) {
            break;
        }
        comments.push_back(trim(file.view(line)));
    }
    std::ranges::reverse(comments);
    std::string joined;
    for (const std::string_view comment : comments) {
        const std::string_view words = trim(trim_start(comment, [](char32_t c) { return c == '/'; }));
        if (!words.empty() && !words.starts_with("plotc:")) {
            joined.append(joined.empty() ? "" : "\n").append(words);
        }
    }
    return joined;
}

} // namespace plotc
