// Splits a file into lines, and hands each to the rule that its place in the file calls for.
#include "syntax/parse.hpp"

#include "base/scan.hpp"
#include "base/unicode.hpp"
#include "syntax/blocks.hpp"
#include "syntax/indentation.hpp"
#include "syntax/line_state.hpp"
#include "syntax/problems.hpp"

#include <algorithm>

namespace plotc {
namespace {

using namespace std::string_view_literals;

class FileParser {
  public:
    FileParser(const SourceFile& file, Ast& ast, Diagnostics& diagnostics)
        : file_(file), ast_(ast), diagnostics_(diagnostics), state_(file, ast),
          indentation_(ast.file, file, diagnostics), blocks_(file, ast, diagnostics) {}

    void run() {
        const std::string_view text = file_.text;
        ast_.statements.reserve(std::min<std::size_t>(count_of_byte<'\n'>(text) + 1, 1U << 20U));
        if (file_.language == Language::Plot) {
            ast_.nodes.emplace_back();
        }
        std::size_t feed = text.find('\n');
        std::size_t carriage_return = text.find('\r');
        for (std::size_t begin = 0; begin < text.size();) {
            feed = feed < begin ? text.find('\n', begin) : feed;
            carriage_return = carriage_return < begin ? text.find('\r', begin) : carriage_return;
            const std::size_t end = std::min({feed, carriage_return, text.size()});
            if (end > begin) {
                read_line(text.substr(begin, end - begin));
            }
            begin = end + 1;
        }
        blocks_.close_node();
    }

  private:
    Diagnostic& complain(Slice slice, std::string message) {
        return report(diagnostics_, Rule::Syntax, {ast_.file, slice}, std::move(message));
    }

    void read_line(std::string_view whole) {
        const std::string_view text = trim_start(whole.substr(std::min(whole.find_first_not_of(' '), whole.size())),
                                                 [](char32_t c) { return is_gap(c) || is_odd_space(c); });
        const Slice line = file_.slice_of(text);
        const Slice lead{file_.slice_of(whole).begin, line.begin};
        if (whole.size() > max_line_bytes) {
            report(diagnostics_, Rule::Limit, {ast_.file, {lead.begin, lead.begin}}, "this line is longer than 64 KiB")
                .with_help("split it into several lines");
            add_unread(file_.slice_of(take_while(text.substr(0, 256), [](char32_t c) { return c != 0xFFFD; })), lead);
        } else if (text.empty() || skip_conflict(text, lead)) {
            return;
        } else if (text.starts_with("//"sv)) {
            ast_.comments.push_back({line, true});
        } else if (file_.language == Language::Dialogue && text.starts_with("=="sv)) {
            read_node_header(lead, line);
        } else if (ast_.nodes.empty()) {
            read_header_line(lead, line);
        } else {
            read_statement(lead, line);
        }
    }

    /// Keeps the place of a line that is not parsed, so that its neighbours are not blamed for the gap.
    void add_unread(Slice line, Slice lead) {
        ast_.broken_lines.push_back(line);
        if (ast_.nodes.empty()) {
            ast_.broken_declarations.push_back(line);
            return;
        }
        Statement statement{line, {}, line};
        statement.body = Body::Broken;
        blocks_.add(statement, indentation_.depth_of(lead, blocks_.may_open(), above_));
    }

    /// A conflict is one mistake. Its first side is read and its second skipped, or each name would be a duplicate.
    bool skip_conflict(std::string_view text, Slice lead) {
        if (conflict_ == Conflict::None && (text.front() < '<' || (text.front() > '>' && text.front() != '|'))) {
            return false;
        }
        const auto is_marker = [&](char sign) {
            return lead.empty() && text.front() == sign && text.size() >= 7 &&
                   text.find_first_not_of(sign) == (text.size() == 7 ? text.npos : 7) &&
                   (text.size() == 7 || text[7] == ' ');
        };
        const bool opens = is_marker('<');
        const bool divides = is_marker('=') || is_marker('|');
        const bool closes = is_marker('>');
        if (!opens && !divides && !closes) {
            if (conflict_ == Conflict::SecondSide) {
                ast_.broken_lines.push_back(file_.slice_of(text));
                ast_.broken_declarations.push_back(file_.slice_of(text));
            }
            return conflict_ == Conflict::SecondSide;
        }
        if (opens || conflict_ == Conflict::None) {
            complain(file_.slice_of(text), "git left a merge conflict here")
                .with_help("keep the lines that you want, and delete the rest with the `<<<<<<<`, `=======` and "
                           "`>>>>>>>` lines");
        }
        const bool will_close = divides && conflict_ != Conflict::None &&
                                (conflict_ == Conflict::SecondSide || last_closing_marker() > file_.slice_of(text).end);
        conflict_ = opens ? Conflict::FirstSide : (will_close ? Conflict::SecondSide : Conflict::None);
        return true;
    }

    std::size_t last_closing_marker() {
        if (!last_closing_marker_) {
            last_closing_marker_ = file_.text.rfind(">>>>>>>") + 1;
        }
        return *last_closing_marker_;
    }

    /// Gives the line without its comment.
    Slice apply(LineRule rule, Slice line) {
        if (!state_.parse(rule, line)) {
            ast_.broken_lines.push_back(line);
        } else if (!state_.comment.empty()) {
            ast_.comments.push_back({state_.comment, false});
            line.end = state_.comment.begin;
        }
        return file_.slice_of(trim_end(file_.view(line), is_blank));
    }

    void read_node_header(Slice lead, Slice line) {
        blocks_.close_node();
        indentation_.reset();
        const auto first_item = static_cast<std::uint32_t>(ast_.items.size());
        line = apply(LineRule::NodeHeader, line);
        if (state_.has_problem()) {
            diagnostics_.push_back(describe_problem(state_, LineRule::NodeHeader, line));
            ast_.broken_declarations.push_back(line);
        } else {
            indentation_.depth_of(lead, false, {});
        }
        const auto first = static_cast<std::uint32_t>(ast_.statements.size());
        ast_.nodes.push_back(
            {line,
             state_.statement.name,
             state_.tags,
             {first, first},
             state_.has_problem(),
             normal_name(file_.view(state_.statement.name)),
             {first_item, state_.has_problem() ? first_item : static_cast<std::uint32_t>(ast_.items.size())}});
        above_ = line;
    }

    void read_statement(Slice lead, Slice line) {
        const LineRule rule = file_.language == Language::Plot ? LineRule::PlotLine : LineRule::Statement;
        const std::size_t depth = indentation_.depth_of(lead, blocks_.may_open(), above_);
        above_ = line = apply(rule, line);
        Statement& statement = state_.statement;
        if (state_.has_problem()) {
            diagnostics_.push_back(describe_problem(state_, rule, line));
            statement.body = Body::Broken;
            statement.text = line;
        } else if (statement.text.empty()) {
            const std::uint32_t end = state_.tags.empty() ? line.end : state_.tags.begin;
            statement.text = {end, end};
            statement.body = Body::Nothing;
        }
        statement.line = line;
        blocks_.add(statement, depth);
    }

    void read_header_line(Slice lead, Slice line) {
        const Declaration* owner = ast_.declarations.empty() ? nullptr : &ast_.declarations.back();
        const Declares kind = owner != nullptr ? owner->declares : Declares::Dialogue;
        const bool is_tree = kind == Declares::Unknown || (kind == Declares::Animator && !owner->has_target);
        const bool takes_block =
            is_tree || (owner != nullptr && owner->broken) || kind == Declares::Instance || kind == Declares::Drive;
        const std::size_t depth = indentation_.depth_of(lead, takes_block && (is_tree || header_depth_ == 0), above_);
        header_depth_ = depth;
        above_ = line;
        if (depth == 0) {
            read_declaration(line);
        } else if (kind == Declares::Instance || kind == Declares::Drive || kind == Declares::Animator) {
            read_item(kind == Declares::Instance ? LineRule::Override
                                                 : (kind == Declares::Drive ? LineRule::DriveCase : LineRule::State),
                      line, depth);
        } else {
            ast_.broken_lines.push_back(line);
        }
    }

    void finish_item(Item& item, LineRule rule, Slice line) {
        item.line = line;
        item.tags = state_.tags;
        item.broken = state_.has_problem();
        if (item.broken) {
            item.value = {};
            diagnostics_.push_back(describe_problem(state_, rule, line));
        }
    }

    void read_declaration(Slice line) {
        const auto first_item = static_cast<std::uint32_t>(ast_.items.size());
        line = apply(LineRule::Declaration, line);
        Declaration& declaration = state_.declaration;
        declaration.line = line;
        declaration.items = {first_item, static_cast<std::uint32_t>(ast_.items.size())};
        const std::string_view first_word = take_while(file_.view(line), is_name_part);
        const bool is_stray =
            declaration.declares == Declares::Unknown &&
            (!nearest_keyword(first_word) || !is_blank(first_point(file_.view(line).substr(first_word.size())).value));
        // Lines that lack a `== node` above them are one mistake, however many they are.
        if (!is_stray || !after_stray_line_) {
            finish_item(declaration, LineRule::Declaration, line);
        }
        if (state_.has_problem()) {
            ast_.broken_declarations.push_back(line);
        }
        after_stray_line_ = is_stray || (after_stray_line_ && state_.has_problem());
        ast_.may_lack_nodes |= is_stray;
        if (!is_stray || ast_.declarations.empty() || ast_.declarations.back().declares != Declares::Unknown) {
            ast_.declarations.push_back(declaration);
        }
    }

    void read_item(LineRule rule, Slice line, std::size_t depth) {
        line = apply(rule, line);
        finish_item(ast_.items.back(), rule, line);
        ast_.items.back().depth = static_cast<std::uint8_t>(depth);
        ast_.declarations.back().items.end = static_cast<std::uint32_t>(ast_.items.size());
    }

    enum class Conflict : std::uint8_t { None, FirstSide, SecondSide };

    const SourceFile& file_;
    Ast& ast_;
    Diagnostics& diagnostics_;
    LineState state_;
    Indentation indentation_;
    Blocks blocks_;
    Slice above_;
    std::size_t header_depth_ = 0;
    bool after_stray_line_ = false;
    Conflict conflict_ = Conflict::None;
    std::optional<std::size_t> last_closing_marker_;
};

} // namespace

Ast parse(FileId id, const SourceFile& file, Diagnostics& diagnostics) {
    Ast ast{id};
    FileParser(file, ast, diagnostics).run();
    if (const std::optional<Unreadable>& cause = file.unreadable) {
        report(diagnostics, cause->too_large ? Rule::Limit : Rule::Encoding, {id, {cause->offset, cause->offset}},
               cause->message)
            .with_help(cause->help);
        ast.may_lack_nodes = true;
    }
    return ast;
}

Ast parse_own_play(FileId id, const SourceFile& file, Slice line, Diagnostics& diagnostics) {
    Ast ast{id};
    LineState state(file, ast);
    state.has_own_play = true;
    const LineRule rule = file.language == Language::Plot ? LineRule::PlotLine : LineRule::Statement;
    if (state.parse(rule, line)) {
        ast.statements.push_back(state.statement);
    } else {
        diagnostics.push_back(describe_problem(state, rule, line));
    }
    return ast;
}

std::vector<std::string_view> split_tags(std::string_view trailer) {
    std::vector<std::string_view> tags;
    while (!(trailer = trim_start(trailer, is_gap)).empty()) {
        const std::string_view tag = take_while(trailer, [](char32_t c) { return !is_blank(c); });
        tags.push_back(trim_end(tag.substr(1), is_invisible));
        trailer.remove_prefix(tag.size());
    }
    return tags;
}

} // namespace plotc
