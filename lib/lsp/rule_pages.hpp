// A diagnostic links to its rule. plotc has no web site, so the link is to a page in the user's cache folder.
#pragma once

#include "lint/catalogue.hpp"
#include "system/file_writer.hpp"

namespace plotc::lsp {

/// What `plotc explain` says, in Markdown.
std::string rule_page(Rule rule);

/// Empty if the environment names no cache folder.
std::string rule_pages_folder(std::string_view version);

/// Throws Failure.
void write_rule_page(FileWriter& writer, const std::string& folder, Rule rule);

} // namespace plotc::lsp
