#include "edit/tagging.hpp"

#include "base/hash.hpp"
#include "sema/ids.hpp"
#include "sema/tags.hpp"
#include "syntax/parse.hpp"

#include <map>
#include <set>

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

/// Where the links start whose arguments are translated.
std::set<std::pair<FileId, std::uint32_t>> find_links_with_text(const Story& story) {
    const Bundle& bundle = story.bundle;
    std::set<std::pair<FileId, std::uint32_t>> links;
    for (const StepId id : bundle.steps.ids()) {
        CodeId at = bundle.steps[id].follows_link() ? bundle.steps[id].operands : none<CodeId>;
        for (; at != none<CodeId> && bundle.code[at].op != Op::Done; at = following(at)) {
            if (bundle.code[at].op == Op::Text || bundle.code[at].op == Op::FormatText) {
                links.emplace(story.steps[id].span.file, story.steps[id].span.begin);
            }
        }
    }
    return links;
}

/// The step of an assignment or a link has no id, but its varying text and its texts take theirs from the one that
/// the statement derives. So that is derived again here, as IdDeriver does for a statement that has quotes.
void add_ids_without_steps(const Compilation& compilation, bool takes_all, IdsByOffset& ids) {
    const Story& story = compilation.story;
    const auto links_with_text = find_links_with_text(story);
    const auto varies = [](const Term& term) { return term.is == Term::Is::Condition || term.is == Term::Is::Order; };
    for (const Ast& ast : compilation.asts) {
        const SourceFile& file = compilation.project.sources[ast.file];
        for (const NodeSyntax& node : ast.nodes) {
            std::map<std::uint64_t, std::uint64_t> occurrences;
            for (const Statement& statement : node.statements.of(ast.statements)) {
                if ((statement.body != Body::Assignment && statement.body != Body::Jump) ||
                    file.view(statement.text).find('"') == std::string_view::npos) {
                    continue;
                }
                const std::string& graph = story.bundle.name_of(story.names.graph_of_file[ast.file]);
                const std::uint64_t content =
                    hash_text(hash_text(hash_text(hash_text(0, graph), node.normal_name), "@"),
                              compact(file.view(statement.text)));
                const auto next = [&] {
                    return LineId::derived(hash_word(content, occurrences[content]++)).spell_derived();
                };
                std::string id = next();
                while (!has_written_id(file, statement) && story.names.ids.find(id) != nullptr) {
                    id = next();
                }
                if (takes_all || std::ranges::any_of(statement.parts.of(ast.terms), varies) ||
                    links_with_text.contains({ast.file, statement.name.begin})) {
                    ids.emplace(std::pair(ast.file, statement.name.begin), std::move(id));
                }
            }
        }
    }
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
void tag_yarn_line(const SourceFile& file, const yarn::Script& script, const yarn::Statement& line, std::string_view id,
                   Tagging& tagging) {
    const auto is_id = [&](Slice tag) {
        return file.view(tag).starts_with("line:") || file.view(tag).starts_with("shadow:");
    };
    if (!line.is_prose() || std::ranges::any_of(line.tags.of(script.tags), is_id)) {
        return;
    }
    if (is_too_long_to_tag(file, line.whole)) {
        tagging.left_out.push_back({{script.file, line.whole}, std::string(too_long_to_tag)});
        return;
    }
    // What the parser trims, such as a zero-width space, is a part of the text. And a tag would take in a `//`.
    const std::uint32_t end = std::max(line.whole.end, line.text.end);
    const bool is_spaced =
        end == file.text.size() || std::string_view(" \t\r\n").find(file.text[end]) != std::string_view::npos;
    tagging.edits.push_back({{script.file, {end, end}}, " #line:" + std::string(id) + (is_spaced ? "" : " ")});
}

void tag_yarn_script(const SourceFile& file, const yarn::Script& script, const IdsByOffset& ids, Tagging& tagging) {
    for (const yarn::Statement& line : script.statements) {
        if (const auto id = ids.find({script.file, line.text.begin}); id != ids.end()) {
            tag_yarn_line(file, script, line, id->second, tagging);
        }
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
    add_ids_without_steps(compilation, false, ids);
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

void tag_statements_with_texts(const Compilation& compilation, std::span<const Span> steps, Tagging& tagging) {
    IdsByOffset ids;
    if (!steps.empty()) {
        add_ids_without_steps(compilation, true, ids);
    }
    for (const Span step : steps) {
        const auto id = ids.lower_bound({step.file, step.begin});
        if (id != ids.end() && id->first.first == step.file && id->first.second < step.end) {
            tag_statement(compilation, step, id->second, {}, tagging);
        }
    }
}

void tag_statement(const Compilation& compilation, Span step, std::string_view id,
                   std::span<const std::string> former_ids, Tagging& tagging) {
    const SourceFile& file = compilation.project.sources[step.file];
    if (file.language == Language::Yarn) {
        const yarn::Script& script = *std::ranges::find(compilation.yarn_scripts, step.file, &yarn::Script::file);
        const auto line = std::ranges::lower_bound(script.statements, step.begin, {},
                                                   [](const yarn::Statement& each) { return each.whole.end; });
        if (line != script.statements.end() && line->text.begin == step.begin && !id.empty()) {
            tag_yarn_line(file, script, *line, id, tagging);
        }
        return;
    }
    const Ast& ast = *std::ranges::lower_bound(compilation.asts, step.file, {}, &Ast::file);
    const auto statement =
        std::ranges::lower_bound(ast.statements, step.begin, {}, [](const Statement& each) { return each.line.end; });
    if (statement == ast.statements.end()) {
        return;
    }
    const std::string_view obstacle = language_of(compilation.project.files[step.file].path)
                                          ? obstacle_to_tag(file, *statement)
                                          : "other tools may read this file, and know no tags; add the tag by hand";
    std::string tags = id.empty() || has_written_id(file, *statement) ? "" : std::string(id_tag_start).append(id);
    for (const std::string& former : former_ids) {
        tags.append(" #was:").append(former);
    }
    if (!tags.empty() && obstacle.empty()) {
        tagging.edits.push_back({{step.file, {statement->line.end, statement->line.end}}, std::move(tags)});
    } else if (!tags.empty()) {
        tagging.left_out.push_back({{step.file, statement->line}, std::string(obstacle)});
    }
}

} // namespace plotc
