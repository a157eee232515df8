#include "runtime/utf8.hpp"
#include "strings/merge.hpp"
#include "targets.hpp"

#include <algorithm>
#include <stdexcept>

namespace plotc::fuzz {
namespace {

void promise_of_catalog(bool holds, const std::string& name, const char* what) {
    if (!holds) {
        throw std::logic_error(name + ": " + what);
    }
}

struct Exported {
    Catalog before;
    std::string bytes;
};

Exported export_over(const std::string& name, std::string_view bytes) {
    static const std::vector<ExportedString> strings{{.id = "lamp", .source = "The lamp is lit."},
                                                     {.id = "007", .source = "- \"Yes\",\n<b>& no</b>"},
                                                     {.id = "new", .source = "Gone.", .former_ids = {"old"}}};
    const SourceFile source = decode_catalog(name, std::string(bytes));
    Diagnostics diagnostics;
    const std::unique_ptr<CatalogFile> file = open_catalog(source, FileId{0}, diagnostics);
    promise_of_catalog(file->catalog.is_whole == diagnostics.empty(), name, "a file is refused without a cause");
    const auto is_inside = [&](Span span) {
        return span.exists() && span.begin <= span.end && span.end <= source.text.size();
    };
    for (const Diagnostic& diagnostic : diagnostics) {
        promise_of_catalog(is_inside(diagnostic.span), name, "a diagnostic is outside the file");
    }
    for (const CatalogEntry& entry : file->catalog.entries) {
        promise_of_catalog(
            is_inside(entry.id_span) && is_inside(entry.source_span) &&
                is_inside(entry.translation_origin.span_of(entry.translation.size() / 2, entry.translation.size())),
            name, "an entry is outside the file");
        promise_of_catalog(first_invalid_utf8(entry.translation) == std::string::npos, name,
                           "a translation is not UTF-8");
    }
    if (!file->catalog.is_whole) {
        return {file->catalog};
    }
    return {file->catalog, file->rewrite(merge_entries(strings, file->catalog.entries), {"en", "ru"})};
}

} // namespace

bool try_catalog(std::string_view bytes) {
    bool is_accepted = false;
    for (const char* name : {"a.po", "a.xlf", "a.csv"}) {
        const Exported first = export_over(name, bytes);
        if (!first.before.is_whole) {
            continue;
        }
        is_accepted = true;
        const Exported second = export_over(name, first.bytes);
        promise_of_catalog(second.before.is_whole, name, "an export cannot be read");
        promise_of_catalog(second.bytes == first.bytes, name, "a second export changes the file");
        for (const CatalogEntry& entry : first.before.entries) {
            promise_of_catalog(entry.translation.empty() || std::ranges::count(second.before.entries, entry.translation,
                                                                               &CatalogEntry::translation) > 0,
                               name, "a translation is lost");
        }
    }
    return is_accepted;
}

} // namespace plotc::fuzz
