// The comment that goes with a line of a script, or with a method of the game's C#.
#include "ide/description.hpp"
#include "ide/trees.hpp"

namespace plotc::ide {
namespace {

constexpr std::size_t most_comment_lines = 40;
constexpr std::size_t most_comment_line_bytes = 1000;

std::string_view without_slashes(std::string_view comment) {
    return trim(trim_start(trim(comment), [](char32_t c) { return c == '/'; }));
}

/// `lines` are from the bottom up.
std::string joined_comment(std::span<const std::string_view> lines) {
    std::string text;
    for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
        if (const std::string_view words = without_slashes(*line); !words.starts_with("plotc:")) {
            text.append(text.empty() ? "" : "\n").append(shortened(words, most_comment_line_bytes));
        }
    }
    text.resize(text.find_last_not_of('\n') + 1);
    return text;
}

/// The tag of C#'s documentation that `text` starts with, if it does. Programmers also write `<<fade 2>>` and
/// `<seconds>` in a summary, and those are words.
std::string_view documentation_tag_in(std::string_view text) {
    constexpr auto names =
        std::to_array<std::string_view>({"a", "b", "br", "c", "code", "description", "i", "item", "list", "listheader",
                                         "para", "paramref", "see", "seealso", "term", "typeparamref", "u"});
    const std::string_view name = take_while(text.substr(text.starts_with("</") ? 2 : 1), is_name_part);
    const bool is_tag = text.starts_with('<') && std::ranges::find(names, name) != names.end();
    return text.substr(0, is_tag ? text.find('>') + 1 : 0);
}

/// The words of a C# summary. A tag such as `<see cref="Door"/>` stands for what it has in quotes.
std::string summary_in(std::string_view xml) {
    constexpr std::string_view opening = "<summary>";
    xml = xml.substr(xml.find(opening) + opening.size());
    xml = xml.substr(0, xml.find("</summary>"));
    std::string words;
    while (!xml.empty()) {
        const std::string_view tag = xml.front() == '<' && !words.ends_with('<') ? documentation_tag_in(xml) : "";
        if (tag.empty()) {
            words += xml.front();
        } else if (const std::size_t quote = tag.find('"'); quote != tag.rfind('"') && tag.ends_with("/>")) {
            words += tag.substr(quote + 1, tag.rfind('"') - quote - 1);
        }
        xml.remove_prefix(std::max<std::size_t>(tag.size(), 1));
    }
    using Entity = std::pair<std::string_view, std::string_view>;
    for (const auto& [entity, sign] : {Entity("&lt;", "<"), {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}}) {
        for (std::size_t at = words.find(entity); at != words.npos; at = words.find(entity, at + 1)) {
            words.replace(at, entity.size(), sign);
        }
    }
    const auto is_space = [](char32_t c) { return c == '\n' || is_blank(c); };
    return std::string(trim_end(trim_start(words, is_space), is_space));
}

} // namespace

std::string comment_at(const Compilation& compilation, FileId file, std::uint32_t offset) {
    const Sources& sources = compilation.project.sources;
    if (!sources.contains(file) || offset > sources[file].text.size()) {
        return "";
    }
    const SourceFile& source = sources[file];
    const bool is_csharp = file_extension(source.path) == ".cs";
    const Slice own = source.line_at(offset);
    std::vector<std::string_view> lines;
    for (auto line = line_above(source, own); line && lines.size() < most_comment_lines;
         line = line_above(source, *line)) {
        const std::string_view text = trim(source.view(*line));
        const bool is_attribute = is_csharp && lines.empty() && text.starts_with('[') && text.ends_with(']');
        if (is_comment_line(text)) {
            lines.push_back(text);
        } else if (!is_attribute) {
            break;
        }
    }
    std::string text = joined_comment(lines);
    if (const Ast* ast = tree_of(compilation, file); text.empty() && ast != nullptr) {
        for (const Comment& comment : rows_in(ast->comments, own, &Comment::slice)) {
            text = joined_comment(std::array{source.view(comment.slice)});
        }
    }
    return is_csharp && text.find("<summary>") != std::string::npos ? summary_in(text) : text;
}

} // namespace plotc::ide
