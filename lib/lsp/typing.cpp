// What is asked while the writer types. It is answered from the last compile, which may be some keystrokes old.
#include "base/unicode.hpp"
#include "ide/completion.hpp"
#include "ide/drift.hpp"
#include "ide/hover.hpp"
#include "ide/signature_help.hpp"
#include "lsp/methods.hpp"

#include <fmt/core.h>

namespace plotc::lsp {
namespace {

struct Cursor {
    const Compilation& compilation;
    std::shared_ptr<const Text> text;
    ide::Buffer buffer;
    ColumnUnit unit;
    std::uint32_t offset;

    static std::optional<Cursor> of(const Question& question) {
        const LineColumn position = read_position(question.params["position"]);
        const auto [project, file] = question.snapshot.find(question.real_path);
        if (project == nullptr) {
            return std::nullopt;
        }
        const Compilation& compilation = project->checked->compilation;
        const Document* open = question.document();
        const auto text =
            open != nullptr ? open->text : std::make_shared<const Text>(compilation.project.sources[file].text);
        const ColumnUnit unit = question.editor.can.unit;
        return Cursor{
            compilation, text, {file, question.real_path, text->body()}, unit, text->offset_of(position, unit)};
    }

    JsonWriter& write(JsonWriter& json, Slice slice) const {
        return write_range(json, {text->position_of(slice.begin, unit), text->position_of(slice.end, unit)});
    }
};

int completion_kind(ide::CompletionItem::Is is) {
    using Is = ide::CompletionItem::Is;
    switch (is) {
    case Is::Text: return 1;
    case Is::Node: return 2;
    case Is::Command:
    case Is::Function: return 3;
    case Is::Override: return 5;
    case Is::Variable:
    case Is::Constant:
    case Is::Parameter: return 6;
    case Is::Speaker:
    case Is::Actor: return 7;
    case Is::Type: return 8;
    case Is::Graph: return 9;
    case Is::Tag: return 10;
    case Is::State:
    case Is::Rule: return 12;
    case Is::Case: return 13;
    case Is::Keyword: return 14;
    case Is::Asset: return 17;
    case Is::Id: return 18;
    }
    return 1;
}

std::string as_snippet(std::span<const ide::InsertedPart> parts) {
    std::string snippet;
    int stops = 0;
    for (const auto& [text, is_placeholder] : parts) {
        snippet += is_placeholder ? fmt::format("${{{}:", ++stops) : "";
        for (const char c : text) {
            snippet.append(c == '$' || c == '\\' || c == '}' ? "\\" : "") += c;
        }
        snippet += is_placeholder ? "}" : "";
    }
    return snippet;
}

void write_completion(JsonWriter& json, const Capabilities& can, const Cursor& cursor, const ide::Completions& all,
                      std::size_t index) {
    const ide::CompletionItem& item = all.items[index];
    json.begin_object().key("label").string(item.label).key("kind").number(completion_kind(item.is));
    json.key("sortText").string(fmt::format("{:04}", index)).key("filterText").string(item.filter);
    if (!item.detail.empty()) {
        json.key("detail").string(item.detail);
    }
    if (!item.comment.empty()) {
        json.key("documentation").string(item.comment);
    }
    const bool is_snippet = can.has_snippets && std::ranges::any_of(item.parts, &ide::InsertedPart::is_placeholder);
    json.key("insertTextFormat").number(is_snippet ? 2 : 1);
    json.key("textEdit").begin_object().key("newText").string(is_snippet ? as_snippet(item.parts) : item.plain());
    cursor.write(json.key(can.has_insert_and_replace ? "insert" : "range"), all.replaced);
    if (can.has_insert_and_replace) {
        cursor.write(json.key("replace"), {all.replaced.begin, std::max(all.word_end, all.replaced.end)});
    }
    json.end();
    if (item.leads_on && can.has_suggest_command) {
        json.key("command").literal(R"({"title": "Suggest", "command": "editor.action.triggerSuggest"})");
    }
    json.end();
}

/// Where `offset` lies in a signature, which is one line.
std::uint32_t column_in(std::string_view label, std::uint32_t offset, ColumnUnit unit) {
    return LineIndex(label).position_of(offset, unit).column;
}

} // namespace

Answer answer_completion(const Question& question) {
    const std::optional<Cursor> cursor = Cursor::of(question);
    if (!cursor) {
        return {};
    }
    const Json trigger = question.params["context"]["triggerKind"];
    const std::string_view before = cursor->buffer.text.substr(0, cursor->offset);
    const bool is_outright =
        (!trigger.is_number() || trigger.integer() == 1) && (before.empty() || !is_name_part(last_point(before).value));
    const ide::Completions completions = ide::complete(cursor->compilation, cursor->buffer, cursor->offset,
                                                       is_outright ? ide::Asked::Outright : ide::Asked::ByTyping);
    // An editor that narrowed a list by itself would go on offering names in the middle of a sentence.
    JsonWriter json;
    json.begin_object().key("isIncomplete").boolean(true).key("items").begin_array();
    for (std::size_t i = 0; i < completions.items.size(); ++i) {
        write_completion(json, question.editor.can, *cursor, completions, i);
    }
    return {std::move(json.end().end().text())};
}

Answer answer_hover(const Question& question) {
    const std::optional<Cursor> cursor = Cursor::of(question);
    if (!cursor) {
        return {};
    }
    const FileId file = cursor->buffer.file;
    const ide::Drift drift(cursor->compilation.project.sources[file].text, cursor->buffer.text);
    const std::optional<ide::Hover> hover = ide::hover_at(cursor->compilation, file, drift.to_compiled(cursor->offset));
    const std::optional<Slice> name = hover ? drift.to_current(hover->name) : std::nullopt;
    if (!hover || !name || cursor->offset < name->begin || cursor->offset > name->end) {
        return {};
    }
    const bool is_markdown = question.editor.can.has_markdown_hovers;
    JsonWriter json;
    json.begin_object().key("contents").begin_object().key("kind").string(is_markdown ? "markdown" : "plaintext");
    json.key("value").string(is_markdown ? ide::as_markdown(*hover) : ide::as_plain_text(*hover)).end();
    return {std::move(cursor->write(json.key("range"), *name).end().text())};
}

Answer answer_signature_help(const Question& question) {
    const std::optional<Cursor> cursor = Cursor::of(question);
    const std::optional<ide::SignatureHelp> help =
        cursor ? ide::signature_help(cursor->compilation, cursor->buffer, cursor->offset) : std::nullopt;
    if (!help) {
        return {};
    }
    const Capabilities& can = question.editor.can;
    JsonWriter json;
    json.begin_object().key("signatures").begin_array().begin_object().key("label").string(help->label);
    if (!help->comment.empty()) {
        json.key("documentation").string(help->comment);
    }
    json.key("parameters").begin_array();
    for (const Slice parameter : help->parameters) {
        json.begin_object().key("label");
        if (can.has_label_offsets) {
            json.begin_array().number(column_in(help->label, parameter.begin, can.unit));
            json.number(column_in(help->label, parameter.end, can.unit)).end();
        } else {
            json.string(std::string_view(help->label).substr(parameter.begin, parameter.size()));
        }
        json.end();
    }
    // The protocol has no way to say "none", but editors mark nothing for one that is past the last.
    const std::uint32_t active = help->active.value_or(static_cast<std::uint32_t>(help->parameters.size()));
    json.end().end().end().key("activeSignature").number(0).key("activeParameter").number(active);
    return {std::move(json.end().text())};
}

} // namespace plotc::lsp
