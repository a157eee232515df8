#include "every_question.hpp"

#include "base/unicode.hpp"
#include "ide/ide.hpp"

namespace plotc::test {
namespace {

/// Catch2's own checks cost too much for the millions that are made here.
void promise(bool is_kept, const char* what) {
    if (!is_kept) {
        throw std::logic_error(what);
    }
}

bool is_whole_text(std::string_view text) { return !decode_source("", Language::Other, std::string(text)).unreadable; }

void promise_within(std::string_view text, Slice slice, const char* what) {
    const auto is_boundary = [&](std::uint32_t at) {
        return at == text.size() || (!is_continuation_byte(text[at]) && (at == 0 || text.substr(at - 1, 2) != "\r\n"));
    };
    promise(slice.begin <= slice.end && slice.end <= text.size() && is_boundary(slice.begin) && is_boundary(slice.end),
            what);
}

void promise_within(const Compilation& compilation, Span span, const char* what) {
    promise(compilation.project.sources.contains(span.file), what);
    promise_within(compilation.project.sources[span.file].text, span.slice(), what);
}

bool lies_in(Slice inner, Slice outer) { return outer.begin <= inner.begin && inner.end <= outer.end; }

std::size_t count_outline(std::string_view text, const std::vector<ide::OutlineItem>& items, Slice parent) {
    std::size_t count = items.size();
    for (const ide::OutlineItem& item : items) {
        promise_within(text, item.whole, "an item of the outline");
        promise_within(text, item.selection, "the name of an item of the outline");
        promise(lies_in(item.selection, item.whole) && lies_in(item.whole, parent), "the outline nests");
        promise(!trim(item.name).empty() && is_whole_text(item.name + item.detail), "an item has a name");
        count += count_outline(text, item.children, item.whole);
    }
    return count;
}

std::size_t count_folds(const Compilation& compilation, FileId id) {
    const SourceFile& file = compilation.project.sources[id];
    const std::vector<ide::Fold> folds = ide::folds_of(compilation, id);
    for (std::size_t i = 0; i < folds.size(); ++i) {
        promise_within(file.text, folds[i].slice, "a fold");
        const Slice first = file.line_at(folds[i].slice.begin);
        promise(folds[i].slice.end > first.end, "a fold hides a line");
        promise(i == 0 || folds[i - 1].slice.begin < first.begin, "folds are in order");
        for (std::size_t above = 0; above < i; ++above) {
            promise(folds[above].slice.end < first.begin || lies_in(folds[i].slice, folds[above].slice), "folds nest");
        }
    }
    return folds.size();
}

std::size_t count_tokens(const Compilation& compilation, FileId id, Slice line) {
    const SourceFile& file = compilation.project.sources[id];
    const std::vector<ide::Token> of_line = ide::tokens_of(compilation, id, line);
    std::size_t matched = 0;
    std::uint32_t end = 0;
    for (const ide::Token& token : ide::tokens_of(compilation, id)) {
        promise_within(file.text, token.slice, "a token");
        promise(!token.slice.empty() && token.slice.begin >= end, "tokens are in order and apart");
        promise(file.view(token.slice).find_first_of("\r\n") == std::string_view::npos, "a token is on one line");
        end = token.slice.end;
        if (lies_in(token.slice, line)) {
            promise(matched < of_line.size() && of_line[matched].slice == token.slice &&
                        of_line[matched].kind == token.kind,
                    "a range has the tokens that the file has there");
            ++matched;
        }
    }
    promise(matched == of_line.size(), "a range has no more tokens than the file has there");
    return matched;
}

void promise_edits(const Compilation& compilation, const Edits& edits) {
    for (const Edit& edit : edits) {
        promise_within(compilation, edit.span, "an edit");
        promise(is_whole_text(edit.replacement), "an edit's text");
    }
    edits_by_file(compilation.project.sources, edits); // It throws if two overlap.
}

} // namespace

std::size_t ask_about_place(const Compilation& compilation, FileId file, std::uint32_t offset) {
    const std::string& text = compilation.project.sources[file].text;
    if (const auto symbol = ide::symbol_at(compilation, file, offset)) {
        promise_within(compilation, symbol->span, "a symbol");
    }
    const std::optional<ide::Hover> hover = ide::hover_at(compilation, file, offset);
    const ide::DefinitionAnswer definition = ide::definition_at(compilation, file, offset);
    const std::vector<Reference> uses = ide::references_at(compilation, file, offset);
    if (!hover) {
        promise(definition.destinations.empty() && uses.empty(), "what has no hover is no name");
        return 0;
    }
    promise_within(text, hover->name, "a hover");
    promise(hover->name.begin <= offset + 1 && offset <= hover->name.end, "a hover is about the place");
    promise(!hover->signature.empty() && is_whole_text(ide::as_markdown(*hover)), "a hover's text");
    promise(definition.origin == hover->name, "a definition is of the same name");
    for (const ide::Destination& destination : definition.destinations) {
        if (destination.path.empty()) {
            promise_within(compilation, destination.span, "a definition");
        }
    }
    promise(std::ranges::count(uses, Span(file, hover->name), &Reference::span) == 1, "a name is among its own uses");
    for (const Reference& use : uses) {
        promise_within(compilation, use.span, "a reference");
    }
    return 1 + definition.destinations.size() + uses.size();
}

std::size_t ask_about_file(const Compilation& compilation, FileId file, std::uint32_t offset) {
    const SourceFile& source = compilation.project.sources[file];
    const Slice all = source.slice_of(source.text);
    const Slice line = source.line_at(offset);
    std::size_t count = count_outline(source.text, ide::outline_of(compilation, file), all) +
                        count_folds(compilation, file) + count_tokens(compilation, file, line);
    for (const ide::InlayHint& hint : ide::inlay_hints_of(compilation, file, line)) {
        promise_within(source.text, {hint.offset, hint.offset}, "a hint");
        promise(lies_in({hint.offset, hint.offset}, line) && !hint.parameter.empty(), "a hint is in its range");
        ++count;
    }
    for (const ide::Runnable& runnable : ide::runnables_of(compilation, file)) {
        promise_within(compilation, runnable.whole, "a runnable");
        promise_within(source.text, runnable.selection, "the name of a runnable");
        promise(lies_in(runnable.selection, runnable.whole.slice()), "a runnable holds its name");
    }
    const std::string_view word =
        source.view({line.begin, offset}).substr(source.view({line.begin, offset}).rfind(' ') + 1);
    for (const ide::FoundSymbol& found : ide::find_symbols(compilation, word)) {
        promise_within(compilation, found.span, "a found symbol");
    }
    const Edits layout = ide::formatting_of(compilation, file);
    promise_edits(compilation, layout);
    for (const Finding& finding : compilation.findings) {
        if (finding.diagnostic.span.file == file && lies_in(finding.diagnostic.span.slice(), line)) {
            for (const ide::QuickFix& fix : ide::quick_fixes(compilation, finding)) {
                promise(!fix.title.empty() && is_whole_text(fix.title), "a fix has a title");
                promise_edits(compilation, fix.edits);
                ++count;
            }
        }
    }
    return count + layout.size();
}

std::size_t ask_about_buffer(const Compilation& compilation, FileId file, std::string_view text, std::uint32_t offset) {
    const ide::Buffer buffer{file, compilation.project.sources[file].path, text};
    const ide::Completions offered =
        ide::complete(compilation, buffer, offset, offset % 2 == 0 ? ide::Asked::ByTyping : ide::Asked::Outright);
    if (!offered.items.empty()) {
        promise_within(text, offered.replaced, "what a completion replaces");
        promise_within(text, {offset, offered.word_end}, "the end of the word");
        promise(offered.replaced.end == offset && offered.items.size() <= ide::max_completions,
                "a completion ends at the cursor");
    }
    const std::optional<ide::SignatureHelp> help = ide::signature_help(compilation, buffer, offset);
    if (help) {
        for (const Slice parameter : help->parameters) {
            promise_within(help->label, parameter, "a parameter of a signature");
        }
        promise(!help->active || *help->active < help->parameters.size(), "the active parameter is one");
    }
    return offered.items.size() + (help ? 1 : 0);
}

} // namespace plotc::test
