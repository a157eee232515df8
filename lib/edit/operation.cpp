#include "edit/operation.hpp"

#include "edit/drafting.hpp"
#include "edit/layout.hpp"
#include "edit/move.hpp"
#include "edit/rename.hpp"
#include "edit/starter.hpp"
#include "syntax/parse.hpp"
#include "unity_assets/script_text.hpp"

#include <fmt/core.h>

namespace plotc::rows {
namespace {

std::uint32_t line_after(const Sources& sources, const Drafted& drafted) {
    const SourceFile& file = sources[drafted.anchor.file];
    std::uint32_t line = count_line_ends(file.view({0, drafted.anchor.begin})) + drafted.lines_down;
    for (const Edit& edit : drafted.edits) {
        if (edit.span.file == drafted.anchor.file && edit.span.begin < drafted.anchor.begin) {
            line += count_line_ends(edit.replacement) - count_line_ends(file.view(edit.span.slice()));
        }
    }
    return line;
}

/// Refuses a new syntax error, and keeps a formatted file so.
void settle(const ScriptCards& cards, FileEdits& change) {
    const CardFile* script = cards.find_file(change.file);
    if (script == nullptr || script->yarn != nullptr) {
        return;
    }
    const SourceFile& before = cards.source(change.file);
    const SourceFile after{before.path, before.language, edited_text(cards.compilation.project.sources, change)};
    Diagnostics problems;
    const Ast ast = parse(change.file, after, problems);
    if (!problems.empty()) {
        Diagnostics known;
        parse(change.file, before, known);
        const auto is_new = [&](const Diagnostic& one) {
            return std::ranges::count(known, one.message, &Diagnostic::message) == 0;
        };
        if (problems.size() > known.size()) {
            const auto found = std::ranges::find_if(problems, is_new);
            const Diagnostic& problem = found != problems.end() ? *found : problems.back();
            throw Failure("that would leave a mistake in the script: " + problem.message, problem.help);
        }
        return;
    }
    const Edits tidying = format_script(after, ast);
    if (!tidying.empty() && script->ast->broken_lines.empty() && format_script(before, *script->ast).empty()) {
        change.edits = {difference(before, change.file, edited_text(after, after.slice_of(after.text), tidying))};
    }
}

template <class Kind> Performed carry_out(const ScriptCards& cards, const Kind& operation) {
    const Project& project = cards.compilation.project;
    Drafted drafted = draft(cards, operation);
    Performed performed{std::move(drafted.label)};
    if (drafted.anchor.exists()) {
        performed.file = cards.path_of(drafted.anchor.file);
        performed.line = line_after(project.sources, drafted);
    } else if (!drafted.new_files.empty()) {
        performed.file = relative_path(drafted.new_files.front().path, project.root);
    }
    std::erase_if(drafted.edits, [&](const Edit& edit) {
        return project.sources[edit.span.file].view(edit.span.slice()) == edit.replacement;
    });
    performed.change = {edits_by_file(project.sources, std::move(drafted.edits)),
                        {},
                        std::move(drafted.new_files),
                        std::move(drafted.notes)};
    // Text that is being typed is wrong half of the time, and a drag changes only a tag.
    if constexpr (!std::is_same_v<Kind, SetText> && !std::is_same_v<Kind, PlaceNodes>) {
        std::ranges::for_each(performed.change.edits, [&](FileEdits& change) { settle(cards, change); });
    }
    return performed;
}

NodeId compiled_node(const ScriptCard& card) {
    if (card.node == none<NodeId>) {
        throw Failure("this node has a mistake in its first line", "mend that in its text");
    }
    return card.node;
}

Performed carry_out(const ScriptCards& cards, const RenameNode& operation) {
    const ScriptCard& card = writable_card(cards, operation.card);
    const bool is_cutscene = cards.source(card.file).language == Language::Plot;
    const NodeId node = compiled_node(card);
    const Symbol symbol = is_cutscene ? Symbol{Symbol::Is::Instance, raw(cards.bundle.nodes[node].graph)}
                                      : Symbol{Symbol::Is::Node, raw(node)};
    const std::string name = unity::to_place_name(operation.name, card.name);
    Performed performed{"Rename " + card.name, {}, cards.path_of(card.file)};
    if (name != card.name) {
        performed.change = rename_symbol(cards.compilation, symbol, name, operation.losses);
    }
    if (is_cutscene && !performed.change.renames.empty()) {
        performed.file = relative_path(performed.change.renames.front().to, cards.compilation.project.root);
    }
    return performed;
}

Performed carry_out(const ScriptCards& cards, const MoveNode& operation) {
    const ScriptCard& card = writable_card(cards, operation.card);
    const std::string& path = cards.compilation.project.files[writable_file(cards, operation.file).id].path;
    return {"Move " + card.name, move_node(cards.compilation, compiled_node(card), path, operation.losses),
            operation.file};
}

Performed carry_out(const ScriptCards& cards, const RenameName& operation) {
    return {"Rename " + operation.old.name,
            rename_symbol(cards.compilation, symbol_of(cards, operation.old),
                          declared_name(operation.old.declares, operation.name), operation.losses)};
}

} // namespace

Performed perform(const ScriptCards& cards, const Operation& operation) {
    return std::visit([&](const auto& one) { return carry_out(cards, one); }, operation);
}

Performed start_story(const std::string& folder, bool with_example) {
    Performed performed{"Start a story", {}, with_example ? std::string(starter_entry_file) : "story.dlg"};
    performed.change.new_files =
        with_example ? starter_files(folder)
                     : std::vector<NewFile>{{child_path(folder, performed.file), "== start #entry #pos:0,0\n"}};
    return performed;
}

} // namespace plotc::rows
