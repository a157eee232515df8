// The text that a `<source>` or `<target>` stands for, through entities, inline elements and indentation.
#pragma once

#include "base/source.hpp"

#include <pugixml.hpp>
#include <vector>

namespace plotc {

using XmlNode = pugi::xml_node;

/// Without its namespace prefix; empty for what is no element.
std::string_view local_name(XmlNode node);
bool is_one_of(XmlNode node, std::initializer_list<std::string_view> names);
std::string_view xml_attribute(XmlNode node, const char* name);
/// Where an element's name, or a text, starts in the file.
std::size_t xml_offset(XmlNode node);

struct XliffText {
    std::string text;
    std::vector<std::uint32_t> offsets; ///< Where in the file each byte is.
    std::size_t end = 0;
    std::vector<Unreadable> mistakes;
};

/// `written` is the file that `element` was parsed from.
XliffText read_xliff_text(XmlNode element, std::string_view written);

} // namespace plotc
