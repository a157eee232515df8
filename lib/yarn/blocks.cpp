#include "yarn/blocks.hpp"

#include "base/unicode.hpp"
#include "syntax/parse.hpp"
#include "syntax/typos.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc::yarn {
namespace {

std::uint32_t width_of(std::string_view lead) {
    constexpr std::size_t tab_width = 8;
    return static_cast<std::uint32_t>(lead.size() +
                                      static_cast<std::size_t>(std::ranges::count(lead, '\t')) * (tab_width - 1));
}

} // namespace

Diagnostic& Blocks::complain(Rule rule, Slice slice, std::string message) {
    return report(diagnostics_, rule, {script_.file, slice}, std::move(message));
}

void Blocks::push(Open block) {
    if (open_.size() < max_block_depth) {
        open_.push_back(block);
        return;
    }
    if (!std::exchange(has_broken_command_, true)) {
        complain(Rule::Limit, block.opener, "blocks are nested more than 128 deep here")
            .with_help("move the inner part to a node of its own");
    }
    too_deep_ += block.block_width == 0 ? 1 : 0;
}

void Blocks::pop() {
    const Open block = open_.back();
    open_.pop_back();
    at(block.statement).block_end = static_cast<std::uint32_t>(script_.statements.size());
    if (const std::optional<Slice> spaces = std::exchange(blank_block_, std::nullopt)) {
        complain(Rule::Syntax, *spaces, "this line is indented under an option, but holds nothing")
            .with_help("Yarn Spinner refuses that: delete the spaces, or write what the option leads to")
            .with_fix(*spaces, "");
    }
}

void Blocks::pop_unclosed() {
    const Open block = open_.back();
    if (block.block_width == 0 && !has_broken_command_) {
        const std::string_view word = at(block.statement).is == Statement::Is::Enum ? "enum"
                                      : block.is_once                               ? "once"
                                                                                    : "if";
        complain(Rule::Syntax, block.opener, fmt::format("this `<<{}>>` is never closed", word))
            .with_help(fmt::format("write `<<end{}>>` below its last line", word));
    }
    pop();
}

void Blocks::dedent(Slice lead, Holds holds) {
    // An open `<<if>>` holds the option around it open: its `<<endif>>` shows what the writer meant.
    const std::size_t before = open_.size();
    while (!open_.empty() && width_ < open_.back().block_width) {
        ended_ = Ended{open_.back().opener, open_.back().own_width, lead, holds != Holds::Statement};
        pop();
    }
    ends_group_ |= holds == Holds::Nothing && open_.size() < before &&
                   std::ranges::none_of(open_, [](const Open& block) { return block.block_width != 0; });
}

void Blocks::check_stray_indent(Slice lead) {
    const std::optional<Ended> ended = std::exchange(ended_, std::nullopt);
    const std::string_view line = file_.view({lead.end, file_.line_at(lead.end).end});
    const char32_t first = first_point(line).value;
    const bool is_odd = is_any_space(first);
    if (!ended || (width_ <= ended->width && !is_odd) || line.starts_with("<<e") ||
        ((line.starts_with("->") || line.starts_with("=>")) && !ended->has_cause)) {
        return;
    }
    Diagnostic& diagnostic =
        complain(Rule::StrayIndent, file_.slice_of(trim(line)),
                 "this is indented under an option, but Yarn reads it as outside, so it runs for every option")
            .with_note({script_.file, ended->option}, "the option is here");
    if (is_odd) {
        diagnostic.with_help(fmt::format("it starts with {}; indent it with plain spaces", describe_space(first)));
    } else if (ended->has_cause) {
        diagnostic.with_note({script_.file, file_.line_at(ended->cause.end)}, "this line ends the option")
            .with_help("indent the blank or comment line above as far as this one, or delete it");
    } else {
        diagnostic.with_help("indent it as far as the first line under the option; a tab counts as 8 spaces");
    }
}

void Blocks::begin_line(Slice lead, Holds holds) {
    if (holds == Holds::Nothing && edition_ == Edition::Before23) {
        return;
    }
    width_ = width_of(file_.view(lead));
    if (std::optional<Open> option = std::exchange(awaiting_block_, std::nullopt)) {
        if (width_ > option->own_width) {
            option->block_width = width_;
            push(*option);
            blank_block_ = holds == Holds::Nothing ? std::optional(lead) : std::nullopt;
            return;
        }
        ends_group_ = holds == Holds::Nothing;
        ended_ = Ended{option->opener, option->own_width, lead, holds != Holds::Statement};
    }
    dedent(lead, holds);
    if (holds == Holds::Statement && ended_) {
        check_stray_indent(lead);
    }
}

/// Closes what lies inside the block that `closer` belongs to. False if there is no such block.
bool Blocks::return_to(const Statement& closer) {
    using Is = Statement::Is;
    const auto is_match = [&](const Open& block) {
        const bool is_enum = at(block.statement).is == Is::Enum;
        return block.block_width == 0 && is_enum == (closer.is == Is::EndEnum);
    };
    if (std::ranges::none_of(open_, is_match)) {
        if (!std::exchange(has_broken_command_, true)) {
            complain(Rule::Syntax, closer.whole,
                     fmt::format("this has no `<<{}>>` above it", closer.is == Is::EndEnum   ? "enum"
                                                                  : closer.is == Is::EndOnce ? "once"
                                                                                             : "if"))
                .with_help("delete it, or check the spelling of the command that should open it");
        }
        return false;
    }
    while (!is_match(open_.back())) {
        pop_unclosed();
    }
    return true;
}

void Blocks::add_arm(const Statement& statement) {
    if (too_deep_ > 0 || !return_to(statement)) {
        return;
    }
    Open block = open_.back();
    if (at(block.statement).is == Statement::Is::Else) {
        complain(Rule::Syntax, statement.whole, "this comes after `<<else>>`, which must be last")
            .with_note({script_.file, at(block.statement).whole}, "the `<<else>>` is here")
            .with_help("move it above the `<<else>>`, or check for a missing `<<endif>>`");
        return;
    }
    pop();
    block.statement = static_cast<std::uint32_t>(script_.statements.size());
    script_.statements.push_back(statement);
    open_.push_back(block);
}

void Blocks::close(const Statement& closer) {
    if (too_deep_ > 0) {
        --too_deep_;
    } else if (return_to(closer)) {
        const Open& block = open_.back();
        if (closer.is != Statement::Is::EndEnum && block.is_once != (closer.is == Statement::Is::EndOnce)) {
            complain(Rule::Syntax, closer.whole, "this does not close the block that is open")
                .with_note({script_.file, block.opener}, "the block starts here")
                .with_help(block.is_once ? "write `<<endonce>>`" : "write `<<endif>>`");
        }
        pop();
    }
}

void Blocks::add(const Statement& statement) {
    using Is = Statement::Is;
    blank_block_.reset();
    const bool starts_group = std::exchange(ends_group_, false);
    if (statement.is == Is::ElseIf || statement.is == Is::Else) {
        add_arm(statement);
        return;
    }
    if (statement.is >= Is::EndIf) {
        close(statement);
        return;
    }
    if (is_in_enum() && statement.is != Is::Case && statement.is != Is::Broken) {
        pop_unclosed();
    }
    has_broken_command_ |= statement.is == Is::Broken && file_.view(statement.whole).find("<<") != std::string::npos;
    const auto index = static_cast<std::uint32_t>(script_.statements.size());
    Statement& added = script_.statements.emplace_back(statement);
    added.block_end = index + 1;
    added.starts_group = starts_group;
    if (statement.is == Is::If || statement.is == Is::Enum) {
        push({index, statement.whole, statement.once});
    } else if (statement.is == Is::Option || statement.is == Is::Item) {
        awaiting_block_ = Open{index, statement.whole, false, width_};
    }
}

void Blocks::close_node() {
    while (!open_.empty()) {
        pop_unclosed();
    }
    awaiting_block_.reset();
    ended_.reset();
    too_deep_ = 0;
    ends_group_ = has_broken_command_ = false;
}

} // namespace plotc::yarn
