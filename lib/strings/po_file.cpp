// gettext's PO. libgettextpo gives no places within a string, which the checks of a translation need.
#include "base/line_index.hpp"
#include "base/unicode.hpp"
#include "runtime/utf8.hpp"
#include "strings/catalog_file.hpp"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>

namespace plotc {
namespace {

constexpr std::string_view po_escape_letters = "ntrabfv\\\"";
constexpr std::string_view po_escaped_bytes = "\n\t\r\a\b\f\v\\\"";

struct PoString {
    std::string text;
    TextOrigin origin;

    bool exists() const { return origin.whole.exists(); }
};

/// What is kept of an entry, beside its CatalogEntry.
struct PoComments {
    std::vector<std::string_view> translators; ///< Whole lines.
    std::vector<std::string_view> extracted;
    std::vector<std::string_view> flags; ///< Other than `fuzzy`.
};

struct PoMessage {
    PoComments comments;
    PoString context;
    PoString source;
    PoString translation;
    PoString former_source;
    bool is_fuzzy = false;
    bool is_obsolete = false;
    bool is_broken = false;
};

void put_po_string(std::string& out, std::string_view prefix, std::string_view keyword, std::string_view text) {
    const bool has_lines = text.find('\n') < text.size() - 1;
    out.append(prefix).append(keyword).append(has_lines ? fmt::format(" \"\"\n{}\"", prefix) : " \"");
    const auto may_need_escape = [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; };
    const std::string_view plain(text.begin(), std::ranges::find_if(text, may_need_escape));
    out += plain;
    for (std::size_t i = plain.size(); i < text.size(); ++i) {
        if (const std::size_t escape = po_escaped_bytes.find(text[i]); escape != std::string_view::npos) {
            out.append(1, '\\').append(1, po_escape_letters[escape]);
        } else {
            out += text[i];
        }
        if (text[i] == '\n' && i + 1 < text.size()) {
            out.append("\"\n").append(prefix).append("\"");
        }
    }
    out += "\"\n";
}

void put_po_lines(std::string& out, std::span<const std::string_view> lines) {
    for (const std::string_view line : lines) {
        out.append(line).append("\n");
    }
}

void put_po_flags(std::string& out, bool is_fuzzy, std::span<const std::string_view> flags) {
    if (is_fuzzy || !flags.empty()) {
        out += is_fuzzy ? "#, fuzzy" : "#";
        for (const std::string_view flag : flags) {
            out.append(", ").append(flag);
        }
        out += '\n';
    }
}

/// The value of a header's field, as a view into it.
std::optional<std::string_view> po_header_field(std::string_view header, std::string_view name) {
    const std::string start = fmt::format("{}:", name);
    for (std::string_view rest = header; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        if (line.starts_with(start)) {
            return line.substr(start.size());
        }
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
    return std::nullopt;
}

class PoFile : public CatalogFile {
  public:
    using CatalogFile::CatalogFile;

    std::string rewrite(std::span<const MergedEntry> entries, const ExportHeading& heading) override {
        std::string out;
        // Even if every entry is both kept as obsolete and offered for review, this is seldom outgrown and copied.
        out.reserve(file_.text.size() * 5 / 2);
        put_po_lines(out, header_.comments.translators);
        put_po_lines(out, header_.comments.extracted);
        put_po_flags(out, header_.is_fuzzy, header_.comments.flags);
        put_po_string(out, "", "msgid", "");
        put_po_string(out, "", "msgstr", complete_header(heading));
        for (const MergedEntry& entry : entries) {
            put_entry(out, entry);
        }
        out += message_.comments.translators.empty() ? "" : "\n";
        put_po_lines(out, message_.comments.translators);
        return out;
    }

  private:
    std::string complete_header(const ExportHeading& heading) const {
        std::string header = header_.translation.text;
        header += header.empty() || header.ends_with('\n') ? "" : "\n";
        const auto set = [&](std::string_view name, std::string_view value, bool replaces) {
            const std::optional<std::string_view> old = po_header_field(header, name);
            if (!old) {
                header += fmt::format("{}: {}\n", name, value);
            } else if (replaces) {
                header.replace(static_cast<std::size_t>(old->data() - header.data()), old->size(),
                               fmt::format(" {}", value));
            }
        };
        std::string language = heading.locale;
        std::ranges::replace(language, '-', '_');
        set("Project-Id-Version", "story", false);
        // `msgfmt -c` wants these three. Editors fill them in, and a date would make two exports differ.
        set("PO-Revision-Date", "", false);
        set("Last-Translator", "", false);
        set("Language-Team", "", false);
        set("Language", language, catalog.locale.empty());
        set("MIME-Version", "1.0", false);
        set("Content-Type", "text/plain; charset=UTF-8", true);
        set("Content-Transfer-Encoding", "8bit", false);
        set("X-Source-Language", heading.source_locale, false);
        return header;
    }

    void put_entry(std::string& out, const MergedEntry& merged) const {
        static const PoComments no_comments;
        static const CatalogEntry no_entry;
        const PoComments& comments = merged.from ? comments_[*merged.from] : no_comments;
        const CatalogEntry& old = merged.from ? catalog.entries[*merged.from] : no_entry;
        const ExportedString* string = merged.string;
        out += '\n';
        put_po_lines(out, comments.translators);
        for (const std::string_view line : split_lines(merged.new_note)) {
            out.append("# ").append(line.substr(0, line.find_first_of("\r\n"))).append("\n");
        }
        if (string != nullptr) {
            for (const std::string& note : string->notes()) {
                out.append("#. ").append(note).append("\n");
            }
            out += string->location.empty() ? "" : fmt::format("#: {}\n", printable(string->location));
        } else {
            put_po_lines(out, comments.extracted);
        }
        put_po_flags(out, merged.needs_review, comments.flags);
        if (!merged.former_source.empty()) {
            put_po_string(out, string != nullptr ? "#| " : "#~| ", "msgid", merged.former_source);
        }
        const std::string_view prefix = string != nullptr ? "" : "#~ ";
        if (string != nullptr || !old.id.empty()) {
            put_po_string(out, prefix, "msgctxt", string != nullptr ? string->id : old.id);
        }
        put_po_string(out, prefix, "msgid", string != nullptr ? string->source : old.source.value_or(""));
        put_po_string(out, prefix, "msgstr", old.translation);
    }

    void read() override {
        for (std::string_view rest = file_.text; !rest.empty();) {
            const auto end = std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; });
            const std::string_view line(rest.begin(), end);
            read_line(trim(line));
            rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        }
        if (message_.context.exists() || message_.source.exists()) {
            finish_message();
        }
    }

    Span span_of(std::string_view part) const {
        const Slice slice = file_.slice_of(part);
        return span(slice.begin, slice.end);
    }

    /// One message for each entry: what follows a mistake is seldom another.
    void refuse_message(Span where, std::string message, std::string help) {
        if (!std::exchange(message_.is_broken, true)) {
            refuse(where, std::move(message), std::move(help));
        }
    }

    void read_line(std::string_view line) {
        const bool is_obsolete = line.starts_with("#~");
        const bool is_former = line.starts_with("#|") || line.starts_with("#~|");
        if (is_obsolete || is_former) {
            line = trim(line.substr(is_obsolete && is_former ? 3 : 2));
        }
        if (line.empty()) {
            return;
        }
        const std::string_view keyword =
            take_while(line, [](char32_t c) { return is_name_part(c) || c == '[' || c == ']'; });
        const bool starts_message = line.starts_with('#') || is_former || keyword == "msgctxt" || keyword == "msgid";
        if (starts_message && (message_.translation.exists() || (message_.source.exists() && !keyword.empty()))) {
            finish_message();
        }
        if (line.starts_with('#') && !line.starts_with("#~") && !line.starts_with("#|")) {
            read_comment(line);
            return;
        }
        if (!keyword.empty()) {
            open_ = string_for(keyword, is_former);
            message_.is_obsolete = message_.is_obsolete || is_obsolete;
        }
        if (open_ == nullptr || (keyword.empty() && !line.starts_with('"'))) {
            refuse_message(span_of(line), "this line is not part of a PO entry",
                           "text goes in double quotes after `msgstr`, and so does each further line of it");
            return;
        }
        read_strings(trim(line.substr(keyword.size())), *open_);
    }

    PoString* string_for(std::string_view keyword, bool is_former) {
        ignored_ = {};
        if (is_former) {
            return keyword == "msgid" ? &(message_.former_source = {}) : &ignored_;
        }
        if (keyword == "msgid_plural" || keyword.starts_with("msgstr[")) {
            refuse_message(span_of(keyword), "plotc does not use gettext's plural forms",
                           "write one `msgstr`, with the forms in it: `{coins, plural, one {# coin} other {# coins}}`");
            return &ignored_;
        }
        PoString* string = keyword == "msgctxt" ? &message_.context : nullptr;
        string = keyword == "msgid" ? &message_.source : string;
        string = keyword == "msgstr" ? &message_.translation : string;
        if (string != nullptr && string->exists()) {
            refuse_message(span_of(keyword), fmt::format("this entry has a second `{}`", keyword),
                           "an entry has one `msgctxt`, one `msgid` and one `msgstr`");
        }
        return string;
    }

    void read_comment(std::string_view line) {
        if (line.starts_with("#,")) {
            for (std::string_view rest = line.substr(2); !rest.empty();) {
                const std::string_view flag = rest.substr(0, rest.find(','));
                if (trim(flag) == "fuzzy") {
                    message_.is_fuzzy = true;
                } else if (!trim(flag).empty()) {
                    message_.comments.flags.push_back(trim(flag));
                }
                rest.remove_prefix(std::min(flag.size() + 1, rest.size()));
            }
        } else if (!line.starts_with("#:")) {
            (line.starts_with("#.") ? message_.comments.extracted : message_.comments.translators).push_back(line);
        }
    }

    /// Reads the escape that `rest` starts with, and gives its length.
    std::size_t read_escape(std::string_view rest, std::string& text) {
        if (const std::size_t known = po_escape_letters.find(rest[1]); known != std::string_view::npos) {
            text += po_escaped_bytes[known];
            return 2;
        }
        const bool is_hex = rest[1] == 'x';
        const std::string_view digits = is_hex ? rest.substr(2, 2) : rest.substr(1, 3);
        unsigned char byte = 0;
        const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), byte, is_hex ? 16 : 8);
        if (error == std::errc() && byte != 0) {
            text += static_cast<char>(byte);
            return static_cast<std::size_t>(stop - rest.data());
        }
        const std::string_view escape = rest.substr(0, 1 + first_point(rest.substr(1)).size);
        refuse_message(span_of(escape), fmt::format("`{}` means nothing in a PO file", escape),
                       "for a backslash, write two");
        return escape.size();
    }

    void read_strings(std::string_view rest, PoString& string) {
        do {
            if (!rest.starts_with('"')) {
                refuse_message(span_of(rest), "this text is outside the double quotes",
                               "put the text between straight quotes (\"), and write a quote within it as `\\\"`");
                return;
            }
            const std::uint32_t start = file_.slice_of(rest).begin;
            std::size_t at = 1;
            while (at < rest.size() && rest[at] != '"') {
                string.origin.mark(string.text.size(), start + at);
                if (rest[at] == '\\' && at + 1 < rest.size()) {
                    at += read_escape(rest.substr(at), string.text);
                } else {
                    std::size_t stop = at + 1;
                    while (stop < rest.size() && rest[stop] != '"' && rest[stop] != '\\') {
                        ++stop;
                    }
                    string.text += rest.substr(at, stop - at);
                    at = stop;
                }
            }
            // A wrapped string starts with "", which is no place to point at.
            const bool starts_here = !string.exists() || string.origin.whole.slice().empty();
            string.origin.whole = span(starts_here ? start + 1 : string.origin.whole.begin, start + at);
            if (at >= rest.size()) {
                refuse_message(span_of(rest), "this text has no closing quote",
                               "end the line with `\"`; if the file stops here, it was cut short");
                return;
            }
            rest = trim(rest.substr(at + 1));
        } while (!rest.empty() && !rest.starts_with("# "));
        if (!rest.empty()) {
            message_.comments.translators.push_back(rest);
        }
    }

    void refuse_incomplete_message() {
        const PoMessage& message = message_;
        const PoString& first = message.context.exists() ? message.context : message.source;
        const Span where = first.exists() ? first.origin.whole : message.translation.origin.whole;
        if (!message.source.exists() || !message.translation.exists()) {
            refuse_message(where, fmt::format("this entry has no `{}`", message.source.exists() ? "msgstr" : "msgid"),
                           "an entry is `msgctxt`, `msgid` and `msgstr`; if the file stops here, it was cut short");
        } else if (trim(message.context.text).empty() && !message.source.text.empty() && !message.is_obsolete) {
            refuse_message(where, "this entry has no `msgctxt`, which holds its line's id",
                           "translate a file that `plotc strings export` wrote, with a tool that keeps contexts");
        } else if (!message.context.exists() && message.source.text.empty() && header_.source.exists()) {
            refuse_message(where, "this is a second header, as if two files had been joined",
                           "delete this entry, or join the files with `msgcat`");
        }
        for (const PoString* string :
             {&message.context, &message.source, &message.translation, &message.former_source}) {
            if (first_invalid_utf8(string->text) != std::string::npos) {
                refuse_message(string->origin.whole, "the escapes in this text are not UTF-8",
                               "write the letters themselves");
            }
        }
    }

    void finish_message() {
        refuse_incomplete_message();
        PoMessage message = std::exchange(message_, {});
        open_ = nullptr;
        if (message.is_broken) {
            return;
        }
        if (!message.context.exists() && message.source.text.empty()) {
            header_ = std::move(message);
            const std::string& header = header_.translation.text;
            if (const std::optional<std::string_view> field = po_header_field(header, "Language")) {
                const std::string_view name = trim(*field);
                const auto at = static_cast<std::size_t>(name.data() - header.data());
                catalog.locale = name;
                catalog.locale_span = header_.translation.origin.span_of(at, at + name.size());
            }
            return;
        }
        catalog.entries.push_back(
            {.id = normal_name(trim_lines(message.context.text)),
             .source = std::move(message.source.text),
             .translation = std::move(message.translation.text),
             .former_source = std::move(message.former_source.text),
             .needs_review = message.is_fuzzy,
             .is_obsolete = message.is_obsolete,
             .has_remarks = !message.comments.translators.empty(),
             .id_span = (message.context.exists() ? message.context : message.source).origin.whole,
             .source_span = message.source.origin.whole,
             .translation_origin = std::move(message.translation.origin)});
        comments_.push_back(std::move(message.comments));
    }

    PoMessage header_;
    std::vector<PoComments> comments_; ///< For each entry.
    PoMessage message_;                ///< The one being read; at the end, the comments that close the file.
    PoString* open_ = nullptr;         ///< What a line that starts with a quote continues.
    PoString ignored_;
};

} // namespace

std::unique_ptr<CatalogFile> make_po_file(const SourceFile& file, FileId id, Diagnostics& diagnostics) {
    return std::make_unique<PoFile>(file, id, diagnostics);
}

} // namespace plotc
