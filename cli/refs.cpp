#include "base/json_writer.hpp"
#include "base/unicode.hpp"
#include "edit/uses.hpp"
#include "named_symbol.hpp"
#include "output.hpp"
#include "project/assets.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct RefsOptions {
    ProjectOptions project;
    std::string name;
    std::string kind;
    std::string format = "text";
};

struct RoleWords {
    NameRole role;
    std::string_view key;
    std::string_view heading;
};

constexpr std::array<RoleWords, 4> role_words{{{NameRole::Declares, "declarations", "declared"},
                                               {NameRole::Writes, "writes", "written"},
                                               {NameRole::Reads, "reads", "read"},
                                               {NameRole::Links, "links", "linked to"}}};

std::vector<Location> locate_uses(const Compilation& compilation, Symbol symbol, std::span<const Reference> uses,
                                  NameRole role) {
    std::vector<Span> spans;
    for (const Reference& use : uses) {
        if (use.role == role) {
            spans.push_back(written_span(compilation.project, use.span));
        }
    }
    // A graph that is named after its file is declared by that.
    if (role == NameRole::Declares && spans.empty() &&
        (symbol.is == Symbol::Is::Instance || symbol.is == Symbol::Is::Node)) {
        spans.push_back(written_span(compilation.project, compilation.story.declared_at(symbol.is, symbol.index)));
    }
    return locate(compilation.project.sources, spans);
}

std::string uses_as_text(const Compilation& compilation, Symbol symbol) {
    const std::vector<Reference> uses = uses_of(compilation, symbol);
    std::string text = output_paint()(Paint::bold, fmt::format("the {} `{}`", kind_in_words(compilation, symbol),
                                                               printable(full_symbol_name(compilation, symbol)))) +
                       "\n";
    const bool holds_value = symbol.is == Symbol::Is::Variable || symbol.is == Symbol::Is::Parameter;
    for (const RoleWords& words : role_words) {
        const std::vector<Location> locations = locate_uses(compilation, symbol, uses, words.role);
        if (!locations.empty()) {
            text += fmt::format("  {}:\n", words.role == NameRole::Reads && !holds_value ? "used" : words.heading);
        }
        for (const Location& at : locations) {
            text += fmt::format("    {}:{}:{}: {}\n", printable(at.file), at.line, at.column,
                                printable(trim(at.line_text)));
        }
    }
    const bool is_used = std::ranges::any_of(uses, [](const Reference& use) { return use.role != NameRole::Declares; });
    return is_used ? text : text + "  nothing else names it\n";
}

void add_uses_as_json(const Compilation& compilation, Symbol symbol, JsonWriter& json) {
    const std::vector<Reference> uses = uses_of(compilation, symbol);
    json.begin_object(JsonWriter::Lines).key("name").string(full_symbol_name(compilation, symbol));
    json.key("kind").string(kind_in_words(compilation, symbol));
    for (const RoleWords& words : role_words) {
        json.key(words.key).begin_array(JsonWriter::Lines);
        for (const Location& at : locate_uses(compilation, symbol, uses, words.role)) {
            json.begin_object().key("file").string(at.file).key("line").number(at.line);
            json.key("column").number(at.column).key("end_column").number(at.end_column);
            json.key("text").string(trim(at.line_text)).end();
        }
        json.end();
    }
    json.end();
}

Status run_refs(const RefsOptions& options) {
    std::string text;
    JsonWriter json;
    json.begin_object(JsonWriter::Lines).key("symbols").begin_array(JsonWriter::Lines);
    for (const NamedSymbols& found : find_named(options.project, options.name, options.kind)) {
        for (const Symbol symbol : found.symbols) {
            if (options.format == "json") {
                add_uses_as_json(*found.compilation, symbol, json);
            } else {
                text.append(text.empty() ? "" : "\n").append(uses_as_text(*found.compilation, symbol));
            }
        }
        if (found.compilation->has_errors()) {
            log_warning(
                "the story has errors, so a use on a line that has one may be missing; `plotc check` lists them");
        }
    }
    print(options.format == "json" ? json.end().end().finish() : text);
    return Status::Clean;
}

} // namespace

Verb refs_verb() {
    const auto options = std::make_shared<RefsOptions>();
    std::vector<Option> described = options->project.describe(
        {kind_option(options->kind), {"--format", &options->format, "", "How to list them", {"text", "json"}}});
    described.insert(described.begin(), {"NAME", &options->name, "NAME", "Such as `gold` or `inn.cellar`", {}, true});
    return {"refs",
            "List where a name is declared, written, read and linked to",
            {"plotc refs gold story  Every use of `gold` in scripts, tests and plotc.toml.",
             "plotc refs inn.cellar --format json  The same for a node, for a tool to read."},
            std::move(described),
            [options] { return run_refs(*options); }};
}

} // namespace plotc::cli
