#include "edit/tagging.hpp"

#include "sema/tags.hpp"
#include "syntax/parse.hpp"

#include <map>

namespace plotc {
namespace {

/// Derived ids, by the file and offset of their steps.
using IdsByOffset = std::map<std::pair<FileId, std::uint32_t>, std::string>;

constexpr std::string_view id_tag_start = " #id:";

/// A file that `plots` or `--as` brings in may also be read by a tool that knows no tags.
bool may_be_tagged(const ProjectFile& file) { return file.is_named && !file.is_stdin && language_of(file.path); }

bool has_written_id(const SourceFile& file, const Statement& statement) {
    return std::ranges::any_of(split_tags(file.view(statement.tags())),
                               [](std::string_view tag) { return tag_value(tag, "id:").has_value(); });
}

constexpr std::string_view too_long_to_tag = "a tag would make this line longer than 64 KiB; split it";

bool is_too_long_to_tag(const SourceFile& file, Slice statement) {
    constexpr std::size_t longest_tag = 20;
    return file.line_at(statement.begin).size() + longest_tag > max_line_bytes;
}

/// Empty if a tag can follow the statement.
std::string_view obstacle_to_tag(const SourceFile& file, const Statement& statement) {
    const std::string_view text = trim(file.view(statement.text));
    if (is_too_long_to_tag(file, statement.line)) {
        return too_long_to_tag;
    }
    if (!split_tags(file.view(statement.tags())).empty()) {
        return "";
    }
    if (statement.body == Body::Command && text.ends_with(',')) {
        return "a tag after the last `,` would be an argument; write the empty argument as `\"\"`";
    }
    if (statement.body == Body::Command && text.ends_with("，")) {
        return "a tag after the last `，` would add a space to the argument; put the argument in quotes";
    }
    if (statement.body == Body::Command && statement.parts.empty() && (text.ends_with(':') || text.ends_with("："))) {
        return "a tag after the colon would be an argument; delete the colon";
    }
    const bool takes_sigil = statement.sigil != Sigil::Option || statement.guard == Guard::Else;
    if (statement.body == Body::Prose && takes_sigil && (text == "*" || text == "?" || text == "~")) {
        return "with a tag after it, this sign would no longer be text; put a `\\` before it";
    }
    return "";
}

void tag_script(const SourceFile& file, const Ast& ast, const IdsByOffset& ids, Tagging& tagging) {
    for (const Statement& statement : ast.statements) {
        const auto id = ids.lower_bound({ast.file, statement.line.begin});
        if (id == ids.end() || id->first.first != ast.file || id->first.second > statement.line.end ||
            has_written_id(file, statement)) {
            continue;
        }
        const Span line(ast.file, statement.line);
        if (const std::string_view obstacle = obstacle_to_tag(file, statement); !obstacle.empty()) {
            tagging.left_out.push_back({line, std::string(obstacle)});
            continue;
        }
        tagging.edits.push_back({{ast.file, {line.end, line.end}}, std::string(id_tag_start) + id->second});
    }
}

/// Yarn Spinner takes ids on lines and options only.
void tag_yarn_script(const SourceFile& file, const yarn::Script& script, const IdsByOffset& ids, Tagging& tagging) {
    const auto is_id = [&](Slice tag) {
        return file.view(tag).starts_with("line:") || file.view(tag).starts_with("shadow:");
    };
    for (const yarn::Statement& line : script.statements) {
        const auto id = line.is_prose() ? ids.find({script.file, line.text.begin}) : ids.end();
        if (id == ids.end() || std::ranges::any_of(line.tags.of(script.tags), is_id)) {
            continue;
        }
        const Span where(script.file, line.whole);
        if (is_too_long_to_tag(file, line.whole)) {
            tagging.left_out.push_back({where, std::string(too_long_to_tag)});
            continue;
        }
        // What the parser trims, such as a zero-width space, is a part of the text. And a tag would take in a `//`.
        const std::uint32_t end = std::max(line.whole.end, line.text.end);
        const bool is_spaced =
            end == file.text.size() || std::string_view(" \t\r\n").find(file.text[end]) != std::string_view::npos;
        tagging.edits.push_back({{script.file, {end, end}}, " #line:" + id->second + (is_spaced ? "" : " ")});
    }
}

} // namespace

Tagging tag_scripts(const Compilation& compilation) {
    const Bundle& bundle = compilation.story.bundle;
    IdsByOffset ids;
    for (const StepId step : bundle.steps.ids()) {
        if (const LineId id = bundle.steps[step].id; id.exists() && !id.is_named()) {
            const Span span = compilation.story.steps[step].span;
            ids.emplace(std::pair(span.file, span.begin), id.spell_derived());
        }
    }
    Tagging tagging;
    for (const Ast& ast : compilation.asts) {
        if (may_be_tagged(compilation.project.files[ast.file])) {
            tag_script(compilation.project.sources[ast.file], ast, ids, tagging);
        }
    }
    for (const yarn::Script& script : compilation.yarn_scripts) {
        if (may_be_tagged(compilation.project.files[script.file])) {
            tag_yarn_script(compilation.project.sources[script.file], script, ids, tagging);
        }
    }
    return tagging;
}

} // namespace plotc
