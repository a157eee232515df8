#include "syntax/indentation.hpp"

#include "base/unicode.hpp"
#include "syntax/parse.hpp"
#include "syntax/typos.hpp"

#include <algorithm>

namespace plotc {
namespace {

/// Only for guessing what a wrong indent meant.
int likely_width(std::string_view indent) {
    return static_cast<int>(indent.size()) + 3 * static_cast<int>(std::ranges::count(indent, '\t'));
}

} // namespace

std::size_t Indentation::depth_of(Slice lead, bool may_open, Slice above) {
    if (file_.view(lead) == levels_.back().indent) {
        return levels_.back().depth;
    }
    const bool is_plain = is_ascii(file_.view(lead));
    std::string indent(is_plain ? file_.view(lead) : "");
    for (const CodePoint point : CodePoints(is_plain ? "" : file_.view(lead))) {
        if (is_odd_space(point.value)) {
            return place_odd(lead, may_open);
        }
        if (is_blank(point.value)) {
            indent += point.value == '\t' ? '\t' : ' ';
        }
    }
    for (std::size_t count = levels_.size(); count > 0; --count) {
        if (const Level& level = levels_[count - 1]; level.indent == indent || level.mistaken == indent) {
            levels_.resize(count);
            return levels_.back().depth;
        }
    }
    const Level& top = levels_.back();
    if (indent.starts_with(top.indent) || (may_open && top.mistaken && indent.starts_with(*top.mistaken))) {
        return open(lead, std::move(indent), may_open, above);
    }
    return recover(lead, std::move(indent));
}

std::size_t Indentation::open(Slice lead, std::string indent, bool may_open, Slice above) {
    const std::size_t depth = levels_.back().depth;
    const bool is_past_limit = levels_.size() > 1 && levels_[levels_.size() - 2].depth == max_block_depth;
    if (is_past_limit) {
        return depth; // reported where the limit was passed
    }
    if (!may_open) {
        report(diagnostics_, Rule::Syntax, {id_, lead},
               above.empty() ? "this line is indented, but belongs to no block"
                             : "this line is indented under a line that takes no block")
            .with_help(
                "line it up with the line above; only an option with words, a `?` and a lone guard take a block");
    } else if (depth == max_block_depth) {
        report(diagnostics_, Rule::Limit, {id_, lead}, "blocks are nested more than 128 levels deep")
            .with_help("move the inner part to a node of its own, and link to it");
    }
    levels_.push_back({std::move(indent), std::nullopt, may_open && depth < max_block_depth ? depth + 1 : depth});
    return levels_.back().depth;
}

std::size_t Indentation::recover(Slice lead, std::string indent) {
    if (levels_.back().indent.starts_with(indent)) {
        report(diagnostics_, Rule::Syntax, {id_, lead}, "this line's indent matches no block above it")
            .with_help("line it up with the lines that it belongs with");
    } else {
        report(diagnostics_, Rule::Syntax, {id_, lead},
               "tabs and spaces are mixed, so it is unclear which block this line is in")
            .with_help("indent it as the lines above are: all with tabs, or all with spaces");
    }
    const auto distance = [&](const Level& level) {
        return std::abs(likely_width(level.indent) - likely_width(indent));
    };
    while (levels_.size() > 2 && distance(levels_[levels_.size() - 2]) < distance(levels_.back())) {
        levels_.pop_back();
    }
    levels_.back().mistaken = std::move(indent);
    return levels_.back().depth;
}

/// Such a space is either meant as an indent, or is the margin that starts a Chinese paragraph.
std::size_t Indentation::place_odd(Slice lead, bool may_open) {
    const std::string_view typed = file_.view(lead);
    const auto same = std::ranges::find_if(levels_, [&](const Level& level) { return level.mistaken == typed; });
    if (same != levels_.end()) {
        levels_.erase(same + 1, levels_.end());
    } else if (may_open && levels_.back().depth < max_block_depth) {
        const std::string& outer = levels_.back().indent;
        levels_.push_back(
            {outer + (outer.starts_with('\t') ? "\t" : "    "), std::string(typed), levels_.back().depth + 1});
    }
    const char32_t space = first_point(trim_start(typed, is_gap)).value;
    report(diagnostics_, Rule::Syntax, {id_, lead}, "this line starts with " + describe_space(space))
        .with_help("indent with ordinary spaces or tabs; `plotc check --fix` replaces it")
        .with_fix(lead, levels_.back().indent);
    return levels_.back().depth;
}

} // namespace plotc
