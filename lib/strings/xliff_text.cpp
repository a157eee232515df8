#include "strings/xliff_text.hpp"

#include "base/unicode.hpp"
#include "runtime/utf8.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc {
namespace {

void note_mistake(XliffText& read, std::size_t offset, std::string message, std::string help) {
    read.mistakes.push_back({false, false, static_cast<std::uint32_t>(offset), std::move(message), std::move(help)});
}

bool keeps_xml_space(XmlNode node) {
    while (!node.empty() && node.attribute("xml:space").empty()) {
        node = node.parent();
    }
    return xml_attribute(node, "xml:space") == "preserve";
}

/// Takes out the line breaks and indentation that an editor added in laying out the file.
void unwrap_xml_text(XliffText& read) {
    XliffText kept{.end = read.end, .mistakes = std::move(read.mistakes)};
    for (std::size_t at = 0; at < read.text.size();) {
        const std::size_t end = std::clamp(read.text.find_first_not_of(" \t\n", at), at + 1, read.text.size());
        const std::string_view run = std::string_view(read.text).substr(at, end - at);
        const bool has_break = run.find('\n') != std::string_view::npos;
        if (!has_break || (at > 0 && end < read.text.size())) {
            const std::string_view put = has_break && !run.ends_with('\n') ? " " : run;
            kept.text += put;
            kept.offsets.insert(kept.offsets.end(), &read.offsets[at], &read.offsets[at] + put.size());
        }
        at = end;
    }
    read = std::move(kept);
}

/// pugixml passes over a bad `&`, and tells only where a text starts.
void gather_characters(XmlNode node, std::string_view written, XliffText& read) {
    const std::string_view value = node.value();
    std::size_t at = xml_offset(node);
    for (std::size_t i = 0; i < value.size() && at < written.size();) {
        if (written[at] != '&' || node.type() == pugi::node_cdata) {
            read.offsets.push_back(static_cast<std::uint32_t>(at));
            at += written.substr(at).starts_with("\r\n") ? 2U : 1U;
            ++i;
            continue;
        }
        const std::string_view entity = written.substr(at, written.substr(at, 12).find(';') + 1);
        if (entity.empty() ||
            (value[i] == '&' && entity != "&amp;" && entity != "&#38;" && entity != "&#x26;" && entity != "&#038;")) {
            note_mistake(read, at, "XML does not allow this `&`",
                         "write `&amp;` for the sign itself, and any other character as it is");
            break;
        }
        const std::size_t size = first_point(value.substr(i)).size;
        read.offsets.insert(read.offsets.end(), size, static_cast<std::uint32_t>(at));
        at += entity.size();
        i += size;
    }
    read.text += value;
    read.offsets.resize(read.text.size(), static_cast<std::uint32_t>(at));
    read.end = at;
}

/// memoQ's working files put a tag of its own there.
bool holds_own_text(XmlNode code) {
    const std::string_view text = code.text().get();
    return !code.first_child().empty() && !text.starts_with("<mq:") && !text.starts_with("</mq:");
}

void gather_inline_text(XmlNode element, std::string_view written, XliffText& read) {
    for (const XmlNode node : element.children()) {
        if (node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata) {
            gather_characters(node, written, read);
        } else if (node.type() != pugi::node_element || xml_attribute(node, "mtype") == "x-sdl-deleted") {
            continue;
        } else if (is_one_of(node, {"g", "mrk", "sub"}) ||
                   (is_one_of(node, {"ph", "bpt", "ept", "it"}) && holds_own_text(node))) {
            gather_inline_text(node, written, read);
        } else if (!node.attribute("equiv-text").empty()) {
            read.text += xml_attribute(node, "equiv-text");
            read.offsets.resize(read.text.size(), static_cast<std::uint32_t>(xml_offset(node)));
            read.end = xml_offset(node) + std::string_view(node.name()).size();
        } else if (is_one_of(node, {"x", "bx", "ex", "ph", "bpt", "ept", "it"})) {
            note_mistake(read, xml_offset(node),
                         fmt::format("this `<{}>` does not say what text it stands for", node.name()),
                         "write the placeholder or markup itself, or have the tool save the finished translation");
        } else {
            note_mistake(read, xml_offset(node), fmt::format("`<{}>` is not an element of XLIFF", node.name()),
                         fmt::format("write the story's markup as `&lt;{}&gt;`", node.name()));
        }
    }
}

} // namespace

std::string_view local_name(XmlNode node) {
    const std::string_view name = node.type() == pugi::node_element ? node.name() : "";
    return name.substr(name.find(':') + 1);
}

bool is_one_of(XmlNode node, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, local_name(node)) != names.end();
}

std::string_view xml_attribute(XmlNode node, const char* name) { return node.attribute(name).value(); }

std::size_t xml_offset(XmlNode node) {
    return static_cast<std::size_t>(std::max<std::ptrdiff_t>(node.offset_debug(), 0));
}

XliffText read_xliff_text(XmlNode element, std::string_view written) {
    XliffText read;
    gather_inline_text(element, written, read);
    if (first_invalid_utf8(read.text) != std::string::npos) {
        read = {};
        note_mistake(read, xml_offset(element), "a `&#...;` in this text is not a character",
                     "write the character itself");
    }
    if (read.text.find('\n') != std::string::npos && !keeps_xml_space(element)) {
        unwrap_xml_text(read);
    }
    return read;
}

} // namespace plotc
