// XLIFF 1.2. The document is changed where it stands, so that all that other tools put in it stays.
#include "base/failure.hpp"
#include "base/unicode.hpp"
#include "runtime/utf8.hpp"
#include "strings/catalog_file.hpp"
#include "strings/xliff_text.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc {
namespace {

constexpr std::string_view xliff_owner = "plotc";
constexpr std::string_view obsolete_note = "Obsolete: this line is no longer in the story";
constexpr const char* empty_xliff = R"(<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">)"
                                    R"(<file original="story" datatype="plaintext"><body/></file></xliff>)";

/// pugixml writes a carriage return as it is, and every reader would take it for a line end.
struct XmlBytes final : pugi::xml_writer {
    void write(const void* data, std::size_t size) override {
        for (const char c : std::string_view(static_cast<const char*>(data), size)) {
            bytes += c == '\r' ? std::string_view("&#13;") : std::string_view(&c, 1);
        }
    }

    std::string bytes = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
};

bool holds_only_elements(XmlNode node) {
    return is_one_of(node, {"xliff", "file", "body", "group", "trans-unit", "alt-trans"});
}

XmlNode xml_child(XmlNode parent, std::string_view name) {
    return parent.find_child([&](XmlNode child) { return local_name(child) == name; });
}

void set_xml_attribute(XmlNode node, const char* name, const std::string& value) {
    (node.attribute(name).empty() ? node.append_attribute(name) : node.attribute(name)).set_value(value.c_str());
}

/// Editors split a line into sentences, and save it with only some of them translated.
bool has_empty_segment(XmlNode unit) {
    const auto is_empty_segment = [](XmlNode node) {
        return xml_attribute(node, "mtype") == "seg" && node.first_child().empty();
    };
    // Joining two segments leaves an empty one on both sides.
    const auto count_in = [&](XmlNode parent) {
        return std::ranges::count_if(std::vector(parent.begin(), parent.end()), is_empty_segment);
    };
    return count_in(xml_child(unit, "target")) > count_in(xml_child(unit, "seg-source"));
}

/// What an export writes afresh each time.
bool is_written_by_plotc(XmlNode node) {
    return (local_name(node) == "note" && xml_attribute(node, "from") == xliff_owner) ||
           (local_name(node) == "alt-trans" && xml_attribute(node, "origin") == xliff_owner);
}

/// Only elements that hold no text are laid out: pugixml's own indenting would add spaces to a translation.
void indent_xliff(XmlNode node, std::size_t depth) {
    if (!holds_only_elements(node)) {
        return;
    }
    for (const XmlNode child : std::vector(node.begin(), node.end())) {
        if (child.type() != pugi::node_pcdata) {
            node.insert_child_before(pugi::node_pcdata, child)
                .set_value(("\n" + std::string(depth * 2 + 2, ' ')).c_str());
            indent_xliff(child, depth + 1);
        } else {
            node.remove_child(child);
        }
    }
    node.append_child(pugi::node_pcdata).set_value(("\n" + std::string(depth * 2, ' ')).c_str());
}

class XliffFile : public CatalogFile {
  public:
    using CatalogFile::CatalogFile;

    std::string rewrite(std::span<const MergedEntry> entries, const ExportHeading& heading) override {
        if (document_.document_element().empty()) {
            document_.load_string(empty_xliff);
        }
        const XmlNode root = document_.document_element();
        for (const XmlNode file : root.children()) {
            for (const auto& [name, value] :
                 {std::pair("source-language", heading.source_locale), std::pair("target-language", heading.locale)}) {
                if (local_name(file) == "file" && xml_attribute(file, name).empty()) {
                    set_xml_attribute(file, name, value);
                }
            }
        }
        const std::vector<XmlNode> units = arrange_units(entries, xml_child(xml_child(root, "file"), "body"));
        for (std::size_t i = 0; i < entries.size(); ++i) {
            entries[i].string != nullptr ? update_unit(units[i], entries[i]) : retire_unit(units[i]);
        }
        indent_xliff(root, 0);
        XmlBytes out;
        for (const XmlNode node : document_.children()) {
            node.print(out, "", pugi::format_raw, pugi::encoding_utf8);
            out.bytes += '\n';
        }
        return std::move(out.bytes);
    }

  private:
    /// With the namespace prefix that its parent has.
    static XmlNode add_element(XmlNode parent, std::string_view name, XmlNode after = {}) {
        const std::string_view parent_name = parent.name();
        const std::string full = std::string(parent_name.substr(0, parent_name.find(':') + 1)).append(name);
        return after.empty() ? parent.append_child(full.c_str()) : parent.insert_child_after(full.c_str(), after);
    }

    static void add_note(XmlNode unit, std::string_view text) {
        XmlNode note = add_element(unit, "note");
        set_xml_attribute(note, "from", std::string(xliff_owner));
        note.text().set(std::string(text).c_str());
    }

    /// A unit for each entry, in the story's order as far as that takes none out of its group.
    std::vector<XmlNode> arrange_units(std::span<const MergedEntry> entries, XmlNode body) {
        std::vector<std::size_t> uses(units_.size());
        for (const MergedEntry& entry : entries) {
            if (entry.from) {
                ++uses[*entry.from];
            }
        }
        for (std::size_t i = 0; i < units_.size(); ++i) {
            if (uses[i] == 0) {
                units_[i].parent().remove_child(units_[i]);
            }
        }
        std::vector<XmlNode> units;
        for (const MergedEntry& entry : entries) {
            XmlNode unit = entry.from ? units_[*entry.from]
                                      : add_element(units.empty() ? body : units.back().parent(), "trans-unit");
            if (entry.from && --uses[*entry.from] > 0) {
                unit = unit.parent().insert_copy_before(unit, unit);
            }
            if (!units.empty() && units.back().parent() == unit.parent()) {
                move_after(unit, units.back());
            } else if (units.empty() && !entry.from) {
                body.prepend_move(unit);
            }
            units.push_back(unit);
        }
        return units;
    }

    /// An XML comment above a unit is about that unit, and goes with it.
    static void move_after(XmlNode unit, XmlNode previous) {
        XmlNode node = unit;
        do {
            const XmlNode above = node.previous_sibling();
            unit.parent().insert_move_after(node, previous);
            node = above;
        } while (node.type() == pugi::node_comment || node.type() == pugi::node_pcdata);
    }

    static void retire_unit(XmlNode unit) {
        set_xml_attribute(unit, "translate", "no");
        if (!is_retired(unit)) {
            add_note(unit, obsolete_note);
        }
    }

    static bool is_retired(XmlNode unit) {
        return std::ranges::any_of(std::vector(unit.begin(), unit.end()), [](XmlNode child) {
            return local_name(child) == "note" && trim_lines(child.text().get()).starts_with(obsolete_note);
        });
    }

    void update_unit(XmlNode unit, const MergedEntry& entry) const {
        const ExportedString& string = *entry.string;
        if (std::ranges::any_of(string.source, [](char c) {
                return static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t' && c != '\r';
            })) {
            throw Failure(fmt::format("{}: this text holds a control character, which XML cannot", string.location),
                          "delete the character, or export to .po or .csv");
        }
        const CatalogEntry* old = entry.from ? &catalog.entries[*entry.from] : nullptr;
        if (old != nullptr && old->is_obsolete) {
            unit.remove_attribute("translate");
        }
        for (const XmlNode child : std::vector(unit.begin(), unit.end())) {
            const bool is_outdated =
                local_name(child) == "seg-source" && old != nullptr && old->source != string.source;
            if (is_written_by_plotc(child) || is_outdated ||
                (local_name(child) == "note" && trim_lines(child.text().get()) == obsolete_note)) {
                unit.remove_child(child);
            }
        }
        set_xml_attribute(unit, "id", string.id);
        XmlNode source = xml_child(unit, "source");
        source = source.empty() ? unit.prepend_move(add_element(unit, "source")) : source;
        if (old == nullptr || old->source != string.source) {
            source.remove_children();
            source.text().set(string.source.c_str());
            if (string.source.find_first_of("\n\t") != std::string::npos ||
                string.source.find("  ") != std::string::npos || trim(string.source).size() != string.source.size()) {
                set_xml_attribute(unit, "xml:space", "preserve");
            }
        }
        XmlNode target = xml_child(unit, "target");
        if (target.empty()) {
            const XmlNode segments = xml_child(unit, "seg-source");
            target = add_element(unit, "target", segments.empty() ? source : segments);
        } else if (old != nullptr && old->translation.empty() && old->source != string.source) {
            target.remove_children(); // A tool's copy of the old source would now pass for a translation.
        }
        if (entry.needs_review && old != nullptr && !old->needs_review) {
            // Weblate counts `needs-review-translation` as done, and this state as work to do.
            set_xml_attribute(target, "state", "needs-l10n");
            unit.remove_attribute("approved");
        }
        if (!entry.new_note.empty()) {
            // With no `from`, so that later exports leave it alone as they do a translator's.
            add_element(unit, "note").text().set(entry.new_note.c_str());
        }
        for (const std::string& note : string.notes()) {
            add_note(unit, note);
        }
        if (!string.location.empty()) {
            add_note(unit, "Place: " + printable(string.location));
        }
        if (!entry.former_source.empty() && old != nullptr) {
            const XmlNode former = add_element(unit, "alt-trans");
            set_xml_attribute(former, "origin", std::string(xliff_owner));
            set_xml_attribute(former, "xml:space", "preserve");
            add_element(former, "source").text().set(entry.former_source.c_str());
            add_element(former, "target").text().set(old->translation.c_str());
        }
    }

    Span span_of(XmlNode element) const {
        return span(xml_offset(element), xml_offset(element) + std::string_view(element.name()).size());
    }

    Span span_of(XmlNode element, const char* attribute) const {
        const std::string_view rest = std::string_view(file_.text).substr(xml_offset(element));
        const std::string_view value = xml_attribute(element, attribute);
        const std::size_t at = rest.substr(0, rest.find('>')).find(fmt::format(" {}=\"{}\"", attribute, value));
        const std::size_t begin = xml_offset(element) + at + std::string_view(attribute).size() + 3;
        return at == std::string_view::npos ? span_of(element) : span(begin, begin + value.size());
    }

    /// Later steps recurse on the elements.
    bool is_shallow() {
        struct Walker : pugi::xml_tree_walker {
            bool for_each(XmlNode& /*node*/) override { return depth() < 100; }
        } walker;
        return document_.traverse(walker);
    }

    void read() override {
        const pugi::xml_parse_result result = document_.load_buffer(
            file_.text.data(), file_.text.size(), (pugi::parse_full | pugi::parse_ws_pcdata) & ~pugi::parse_declaration,
            pugi::encoding_utf8);
        const XmlNode root = document_.document_element();
        if (!result) {
            const auto at = static_cast<std::size_t>(result.offset);
            const bool is_cut =
                at + 1 >= trim_lines(file_.text).size() && file_.text.find("xliff>") == std::string::npos;
            refuse(span(at, at), fmt::format("this is not well-formed XML ({})", result.description()),
                   is_cut && !root.empty() ? "the file was cut short: save or download it again"
                                           : "close each tag; in a text, write `&lt;` for `<` and `&amp;` for `&`");
        } else if (local_name(root) != "xliff" || xml_attribute(root, "version").starts_with('2')) {
            refuse(span_of(root),
                   local_name(root) == "xliff" ? "this is XLIFF 2, and plotc reads XLIFF 1.2" : "this XML is not XLIFF",
                   "save the translation as XLIFF 1.2");
        } else if (!is_shallow()) {
            refuse(span_of(root), "this file's elements are nested more than 100 deep", "save it again as XLIFF 1.2");
        } else if (xml_child(xml_child(root, "file"), "body").empty()) {
            refuse(span_of(root), "this XLIFF has no `<file>` with a `<body>`", "save it again as XLIFF 1.2");
        } else {
            read_units(document_);
            refuse_stray_text(root);
        }
    }

    void refuse_stray_text(XmlNode element) {
        for (const XmlNode node : element.children()) {
            if (holds_only_elements(node)) {
                refuse_stray_text(node);
            } else if (node.type() == pugi::node_pcdata && !trim_lines(node.value()).empty()) {
                const std::size_t at = file_.text.find_first_not_of(" \t\r\n", xml_offset(node));
                refuse(span(at, at + 1), "this text is outside any `<target>`",
                       "a translation goes between `<target>` and `</target>`, and a remark in a `<note>`");
            }
        }
    }

    void read_units(XmlNode parent) {
        for (const XmlNode node : parent.children()) {
            const std::string_view language = xml_attribute(node, "target-language");
            if (local_name(node) == "file" && catalog.locale.empty()) {
                catalog.locale = language;
                catalog.locale_span = span_of(node, "target-language");
            } else if (local_name(node) == "file" && !language.empty() && language != catalog.locale) {
                refuse(span_of(node, "target-language"),
                       fmt::format("this part is for `{}`, and the one above is for `{}`", language, catalog.locale),
                       "keep each language in a file of its own");
                continue;
            }
            if (local_name(node) == "trans-unit") {
                read_unit(node);
            } else if (is_one_of(node, {"xliff", "file", "body", "group"})) {
                read_units(node);
            }
        }
    }

    std::string read_text(XmlNode element, TextOrigin& origin) {
        XliffText read = read_xliff_text(element, file_.text);
        for (Unreadable& mistake : read.mistakes) {
            refuse(span(mistake.offset, mistake.offset + 1), std::move(mistake.message), std::move(mistake.help));
        }
        origin.whole = read.text.empty() ? span_of(element) : span(read.offsets.front(), read.end);
        for (std::size_t i = 0; i < read.offsets.size(); ++i) {
            origin.mark(i, read.offsets[i]);
        }
        return std::move(read.text);
    }

    void read_unit(XmlNode unit) {
        const std::string_view id = xml_attribute(unit, "id");
        if (first_invalid_utf8(id) != std::string::npos || trim(id).empty()) {
            refuse(span_of(unit), "this `<trans-unit>` has no id",
                   "put back the `id` that `plotc strings export` wrote");
            return;
        }
        CatalogEntry entry{
            .id = normal_name(trim(id)), .is_obsolete = is_retired(unit), .id_span = span_of(unit, "id")};
        entry.source_span = entry.translation_origin.whole = entry.id_span;
        const XmlNode target = xml_child(unit, "target");
        for (const XmlNode child : unit.children()) {
            TextOrigin origin;
            if (child == target) {
                entry.translation = read_text(child, entry.translation_origin);
            } else if (local_name(child) == "target") {
                refuse(span_of(child), "this unit has a second `<target>`", "keep one, and put the translation in it");
            } else if (local_name(child) == "source") {
                entry.source = read_text(child, origin);
                entry.source_span = origin.whole;
            } else if (local_name(child) == "alt-trans" && is_written_by_plotc(child)) {
                entry.former_source = read_text(xml_child(child, "source"), origin);
            } else if (is_one_of(child, {"note", "alt-trans"}) && !is_written_by_plotc(child)) {
                entry.has_remarks = true;
            }
        }
        const std::string_view state = xml_attribute(target, "state");
        const bool is_new = state == "new" || state == "needs-translation";
        if (is_new && entry.translation == entry.source) {
            entry.translation.clear(); // Tools start a target off as a copy of the source.
        }
        const bool is_finished = state == "translated" || state == "signed-off" || state == "final";
        const bool is_filled = !trim_lines(entry.translation).empty();
        // Weblate saves a draft as a filled target that needs translation.
        entry.needs_review = (state.starts_with("needs-") && (!is_new || is_filled)) ||
                             (!is_finished && is_filled && has_empty_segment(unit));
        catalog.entries.push_back(std::move(entry));
        units_.push_back(unit);
    }

    pugi::xml_document document_;
    std::vector<XmlNode> units_; ///< For each entry.
};

} // namespace

std::unique_ptr<CatalogFile> make_xliff_file(const SourceFile& file, FileId id, Diagnostics& diagnostics) {
    return std::make_unique<XliffFile>(file, id, diagnostics);
}

} // namespace plotc
