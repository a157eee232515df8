#include "edit/script_cards.hpp"

#include "base/unicode.hpp"

#include <fmt/core.h>

namespace plotc::rows {
namespace {

/// Comments that begin the file speak of the file, and stay when its first node goes.
std::uint32_t start_with_comments(const SourceFile& file, std::uint32_t header) {
    const std::uint32_t own = file.line_at(header).begin;
    std::uint32_t start = own;
    while (start > 0) {
        const Slice above = file.line_at(start - (file.view({0, start}).ends_with("\r\n") ? 2 : 1));
        if (!file.view(above).starts_with("//")) {
            return start;
        }
        start = above.begin;
    }
    return own;
}

Slice without_blank_end(const SourceFile& file, Slice text) {
    const std::string_view kept =
        trim_end(file.view(text), [](char32_t c) { return is_blank(c) || c == '\n' || c == '\r'; });
    return {text.begin, kept.empty() ? text.begin : file.line_at(file.slice_of(kept).end - 1).end};
}

} // namespace

ScriptCards::ScriptCards(const Compilation& whole) : compilation(whole), story(whole.story), bundle(story.bundle) {
    for (const Ast& ast : compilation.asts) {
        files_.push_back({ast.file, path_of(ast.file), &ast});
    }
    for (const yarn::Script& script : compilation.yarn_scripts) {
        std::ranges::lower_bound(files_, script.file, {}, &CardFile::id)->yarn = &script;
    }
    std::ranges::for_each(files_, [&](CardFile& file) { cut(file); });
    name_cards();
}

void ScriptCards::cut(CardFile& file) const {
    const SourceFile& text = source(file.id);
    const auto add = [&](std::uint32_t header, Slice name) {
        const std::uint32_t begin = text.language == Language::Plot ? 0 : start_with_comments(text, header);
        file.cards.push_back(
            {"", normal_name(text.view(name)), file.id, {begin, begin}, static_cast<std::uint32_t>(file.cards.size())});
    };
    if (file.yarn != nullptr) {
        std::ranges::for_each(file.yarn->nodes,
                              [&](const yarn::NodeSyntax& node) { add(node.start.begin, node.title); });
    } else {
        std::ranges::for_each(file.ast->nodes, [&](const NodeSyntax& node) { add(node.line.begin, node.name); });
    }
    auto end = static_cast<std::uint32_t>(text.text.size());
    std::for_each(file.cards.rbegin(), file.cards.rend(), [&](ScriptCard& card) {
        card.text = without_blank_end(text, {card.text.begin, std::exchange(end, card.text.begin)});
    });
    file.head = without_blank_end(text, {0, end});
}

void ScriptCards::name_cards() {
    // The node that stands for a whole Yarn group is declared before its first member, and so gives way to it.
    for (const NodeId node : bundle.nodes.ids()) {
        if (const ScriptCard* card = card_of(node)) {
            std::ranges::lower_bound(files_, card->file, {}, &CardFile::id)->cards[card->syntax].node = node;
        }
    }
    std::unordered_map<std::string, int> uses;
    for (CardFile& file : files_) {
        const GraphId graph = file.yarn == nullptr ? story.names.graph_of_file[file.id] : none<GraphId>;
        const bool is_cutscene = source(file.id).language == Language::Plot;
        for (ScriptCard& card : file.cards) {
            const std::string owner = graph == none<GraphId> ? "" : bundle.name_of(graph);
            card.name = is_cutscene ? owner : card.name;
            const std::string key = is_cutscene || owner.empty() ? card.name : owner + "." + card.name;
            const int count = ++uses[key];
            card.key = count == 1 && !key.empty() ? key : fmt::format("{}#{}", key, count);
            by_key_.emplace(card.key, &card);
        }
    }
}

std::string ScriptCards::path_of(FileId file) const {
    return relative_path(compilation.project.files[file].path, compilation.project.root);
}

const CardFile* ScriptCards::find_file(FileId file) const {
    const auto found = std::ranges::lower_bound(files_, file, {}, &CardFile::id);
    return found != files_.end() && found->id == file ? &*found : nullptr;
}

const CardFile* ScriptCards::find_file(std::string_view path) const {
    const auto found = std::ranges::find(files_, path, &CardFile::path);
    return found != files_.end() ? &*found : nullptr;
}

const ScriptCard* ScriptCards::find_card(const std::string& key) const {
    const auto found = by_key_.find(key);
    return found != by_key_.end() ? found->second : nullptr;
}

const ScriptCard* ScriptCards::card_at(Span span) const {
    const CardFile* file = find_file(span.file);
    if (file == nullptr) {
        return nullptr;
    }
    const auto after =
        std::ranges::upper_bound(file->cards, span.begin, {}, [](const ScriptCard& card) { return card.text.begin; });
    return after == file->cards.begin() ? nullptr : &*(after - 1);
}

const Declaration* ScriptCards::declaration_at(Span name) const {
    const CardFile* file = find_file(name.file);
    if (file == nullptr) {
        return nullptr;
    }
    const std::vector<Declaration>& all = file->ast->declarations;
    const auto found = std::ranges::lower_bound(all, name.end, {}, [](const Declaration& one) { return one.line.end; });
    return found != all.end() && found->line.begin <= name.begin && name.end > 0 ? &*found : nullptr;
}

std::uint32_t count_line_ends(std::string_view text) {
    auto count = static_cast<std::uint32_t>(std::ranges::count(text, '\n'));
    for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
        count += text.substr(at).starts_with("\r\n") ? 0U : 1U;
    }
    return count;
}

std::string with_line_feeds(std::string_view text) {
    std::string plain;
    for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r')) {
        plain.append(text.substr(0, at)).push_back('\n');
        text.remove_prefix(at + (text.substr(at).starts_with("\r\n") ? 2 : 1));
    }
    return plain.append(text);
}

} // namespace plotc::rows
