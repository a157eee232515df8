#include "sema/ids.hpp"

#include "base/hash.hpp"
#include "sema/tags.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

bool is_id(std::string_view text) {
    return is_name_part(first_point(text).value) &&
           take_while(text, [](char32_t c) { return is_name_part(c) || c == '-' || is_invisible(c); }) == text;
}

void declare_ids_of(Analysis& analysis, const Ast& ast, const Statement& statement) {
    const SourceFile& file = analysis.sources[ast.file];
    bool has_id = false;
    for (const std::string_view tag : split_tags(file.view(statement.tags()))) {
        const std::optional<std::string_view> text = tag_value(tag, "id:");
        const Span span(ast.file, tag_slice(file, tag));
        if (text && std::exchange(has_id, true)) {
            report(analysis.diagnostics, Rule::Syntax, span, "this statement has an id already")
                .with_help("keep one; a former id is written `#was:old`");
        } else if (text && !is_id(*text)) {
            report(analysis.diagnostics, Rule::Syntax, span, fmt::format("`#{}` does not give an id", tag))
                .with_help("an id is one word of letters, digits, `_` and `-`, as in `#id:greeting`");
        } else if (text) {
            analysis.declare_id(*text, span, "#id:");
        }
    }
}

} // namespace

LineId Analysis::declare_id(std::string_view text, Span span, std::string_view tag) {
    const std::optional<LineId> derived = LineId::parse_derived(text);
    const LineId id = derived.value_or(LineId::named(story.bundle.strings.next_id()));
    if (const WrittenId* first = story.names.ids.add(text, {id, span, raw(story.names.ids.names().size())})) {
        report(diagnostics, Rule::DuplicateId, span, fmt::format("the id `{}` is used twice", text))
            .with_note(first->span, "it is first used here")
            .with_help(fmt::format("if this line is a copy, delete its `{}`; otherwise give it another", tag));
        return {};
    }
    add_declaration(Symbol::Is::Id, span, {span.file, sources[span.file].slice_of(text)});
    if (derived) {
        written_hashes.insert(derived->bits());
    } else {
        story.bundle.strings.add(normal_name(text));
    }
    return id;
}

void IdDeriver::begin_node(const Instance& graph, const Node& node, std::size_t statements) {
    constexpr std::size_t most_former_names = 8; // Each pair of names costs every line an id.
    node_hash_ = hash_text(hash_text(0, graph.name), node.name);
    former_node_hashes_.clear();
    const auto add = [&](std::string_view graph_name, std::string_view node_name) {
        former_node_hashes_.push_back(hash_text(hash_text(0, graph_name), node_name));
    };
    for (std::size_t g = 0; g <= std::min(graph.former_names.size(), most_former_names); ++g) {
        for (std::size_t n = g == 0 ? 1 : 0; n <= std::min(node.former_names.size(), most_former_names); ++n) {
            const std::string_view name = n == 0 ? node.name : node.former_names[n - 1];
            const std::size_t dot = n == 0 ? std::string_view::npos : name.find('.');
            if (dot == std::string_view::npos) {
                add(g == 0 ? graph.name : graph.former_names[g - 1], name);
            } else if (g == 0) {
                add(name.substr(0, dot), name.substr(dot + 1)); // The node came from another graph.
            }
        }
    }
    counts_.assign(std::bit_ceil(statements * 2 + 1), {});
}

LineId IdDeriver::derive(std::string_view speaker, std::string_view content, LineId written,
                         std::vector<std::string>& former_ids) {
    const std::uint64_t hash = hash_text(hash_text(node_hash_, speaker), content);
    std::size_t slot = hash & (counts_.size() - 1);
    while (counts_[slot].occurrences != 0 && counts_[slot].content != hash) {
        slot = (slot + 1) & (counts_.size() - 1);
    }
    Count& count = counts_[slot];
    count.content = hash;
    for (const std::uint64_t former : former_node_hashes_) {
        const std::uint64_t former_hash = hash_text(hash_text(former, speaker), content);
        former_ids.push_back(LineId::derived(hash_word(former_hash, count.occurrences)).spell_derived());
    }
    LineId id = LineId::derived(hash_word(hash, count.occurrences++));
    while (!written.exists() && !written_.empty() && written_.contains(id.bits())) {
        id = LineId::derived(hash_word(hash, count.occurrences++));
    }
    return written.exists() ? written : id;
}

std::string compact(std::string_view text) {
    std::string content;
    if (is_ascii(text)) {
        content = text;
        std::erase_if(content, [](char c) { return c == ' ' || c == '\t'; });
        return content;
    }
    for (const CodePoint point : CodePoints(text)) {
        const char32_t c = point.value;
        if (is_gap(c)) {
            continue;
        }
        if (c < 0x80 || c == U'：' || c == U'，' || c == U'｜') {
            content += static_cast<char>(c < 0x80 ? c : c - 0xFF00 + ' ');
        } else {
            append_utf8(content, c);
        }
    }
    return content;
}

LineId find_id(const Names& names, std::string_view text) {
    const WrittenId* written = names.ids.find(text);
    return written != nullptr ? written->id : LineId::parse_derived(text).value_or(LineId());
}

std::unordered_map<std::uint64_t, StepId> find_steps(const Bundle& bundle, std::span<const LineId> wanted) {
    std::unordered_map<std::uint64_t, StepId> found;
    for (const LineId id : wanted) {
        found.emplace(id.bits(), none<StepId>);
    }
    for (const StepId id : wanted.empty() ? IdRange<StepId>() : bundle.steps.ids()) {
        if (const auto match = bundle.steps[id].id.exists() ? found.find(bundle.steps[id].id.bits()) : found.end();
            match != found.end()) {
            match->second = id;
        }
    }
    return found;
}

void collect_written_ids(Analysis& analysis) {
    for (const Ast& ast : analysis.asts) {
        for (const std::uint32_t index : ast.tagged) {
            if (ast.statements[index].body != Body::Broken) {
                declare_ids_of(analysis, ast, ast.statements[index]);
            }
        }
    }
    analysis.written_names = analysis.story.bundle.strings;
}

void resolve_seen(Analysis& analysis) {
    Story& story = analysis.story;
    std::vector<LineId> wanted;
    for (const SeenUse& use : analysis.seen) {
        wanted.push_back(find_id(story.names, analysis.sources[use.span.file].view(use.span.slice())));
    }
    const std::unordered_map<std::uint64_t, StepId> steps = find_steps(story.bundle, wanted);
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        const SeenUse& use = analysis.seen[i];
        const std::string_view text = analysis.sources[use.span.file].view(use.span.slice());
        const WrittenId* written = story.names.ids.find(text);
        if (written != nullptr) {
            analysis.refer(Symbol::Is::Id, written->index, use.span);
        }
        if (const StepId step = steps.at(wanted[i].bits()); step != none<StepId>) {
            story.bundle.steps[step].watched = true;
            story.bundle.code[use.instruction].a = raw(step);
        } else if (written != nullptr) {
            report(analysis.diagnostics, Rule::DanglingLink, use.span,
                   fmt::format("`{}` is not the id of a line, option, command or `[once]`", text))
                .with_note(written->span, "the id is here")
                .with_help("move the tag to a line that the player sees");
        } else if (!story.names.maybe_used.contains(text) && !story.names.excuses(text)) {
            const auto nearest = story.names.ids.nearest(text);
            report(analysis.diagnostics, Rule::DanglingLink, use.span, fmt::format("no line has the id `{}`", text))
                .with_help(analysis.find_any_node(text) != nullptr
                               ? fmt::format("that is a node; write `visits({}) > 0`", text)
                           : nearest ? did_you_mean(nearest->name)
                                     : fmt::format("end the line that you mean with `#id:{}`", text));
        }
    }
}

} // namespace plotc
