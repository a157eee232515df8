// A file's lines, sorted into headers and bodies.
#include "syntax/parse.hpp"

#include "base/scan.hpp"
#include "base/unicode.hpp"
#include "yarn/blocks.hpp"
#include "yarn/line_reader.hpp"

#include <fmt/core.h>

namespace plotc::yarn {
namespace {

/// The key of a line that reads `key: value`, or nothing.
std::string_view key_of(std::string_view line) {
    const std::string_view key = take_while(line, is_identifier_part);
    return trim_start(line.substr(key.size()), is_gap).starts_with(':') ? key : std::string_view();
}

class ScriptParser {
  public:
    ScriptParser(const SourceFile& file, Script& script, Ast& outline, Diagnostics& diagnostics, Edition edition)
        : file_(file), script_(script), outline_(outline), diagnostics_(diagnostics), reader_(file, script),
          blocks_(file, script, diagnostics, edition), rest_(file.text) {}

    void run() {
        // What a guess leaves over is never touched, and costs nothing.
        script_.statements.reserve(std::min<std::size_t>(rest_.size() / 24, 1U << 20U));
        while (!rest_.empty()) {
            read_line(take_line(rest_));
        }
        if (part_ == Part::Headers) {
            lack_body();
        } else if (part_ == Part::Body && !is_in_conflict_) {
            complain(script_.nodes.back().start, "this node is never ended")
                .with_help("write `===` on a line below its last");
        }
        end_node();
    }

  private:
    enum class Part : std::uint8_t { Between, Headers, Body };

    static std::string_view take_line(std::string_view& rest) {
        const auto size =
            static_cast<std::size_t>(find_any<'\n', '\r'>(rest.data(), rest.data() + rest.size()) - rest.data());
        const std::string_view line = rest.substr(0, size);
        rest.remove_prefix(std::min(rest.size(), size + (rest.substr(size).starts_with("\r\n") ? 2 : 1)));
        return line;
    }

    Diagnostic& complain(Slice slice, std::string message) {
        return report(diagnostics_, Rule::Syntax, {script_.file, slice}, std::move(message));
    }

    void pass_over(Slice line) {
        outline_.broken_lines.push_back(line);
        outline_.broken_declarations.push_back(line);
    }

    void add_broken(Slice line) {
        pass_over(line);
        blocks_.add({.is = Statement::Is::Broken, .whole = line});
    }

    /// A conflict is one mistake. Its first side is read and its second skipped, or each name would be a duplicate.
    bool skip_conflict(std::string_view line) {
        if (line.starts_with("<<<<<<< ")) {
            complain(file_.slice_of(line), "a merge left two versions of this part in the file")
                .with_help("keep the right lines, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines");
            return is_in_conflict_ = true;
        }
        if (!is_in_conflict_) {
            return false;
        }
        is_second_side_ |= line == "=======" || line.starts_with("|||||||");
        if (line.starts_with(">>>>>>>")) {
            is_in_conflict_ = is_second_side_ = false;
            return true;
        }
        if (is_second_side_) {
            pass_over(file_.slice_of(line));
        }
        return is_second_side_;
    }

    void read_line(std::string_view whole) {
        const std::string_view lead = whole.substr(0, whole.find_first_not_of(" \t"));
        const std::string_view text = whole.substr(lead.size());
        if (whole.size() > max_line_bytes) {
            report(diagnostics_, Rule::Limit, {script_.file, file_.slice_of(whole.substr(0, 0))},
                   "this line is longer than 64 KiB")
                .with_help("split it into several lines");
            pass_over(file_.slice_of(take_while(text.substr(0, 256), [](char32_t c) { return c != 0xFFFD; })));
        } else if (skip_conflict(whole)) {
            return;
        } else if (part_ != Part::Body) {
            read_header_line(lead, trim(text));
        } else if (text.starts_with("===")) {
            note_long_fence(text);
            end_node();
            read_header_line({}, trim(text.substr(std::min(text.find_first_not_of('='), text.size()))));
        } else if (text.starts_with("title") && lead.empty() && starts_node(text)) {
            complain(file_.slice_of(trim(text)), "the node above this one is not ended, so this is read as dialogue")
                .with_help("write `===` on a line above it");
            end_node();
            read_header_line(lead, trim(text));
        } else {
            read_body_line(lead, text);
        }
    }

    void note_long_fence(std::string_view line) {
        if (const std::string_view fence = line.substr(0, line.find_first_not_of(line.front())); fence.size() > 3) {
            script_.long_fences.push_back(file_.slice_of(fence));
        }
    }

    /// Whether `line` is a title, with only headers and blank lines between it and a `---`.
    bool starts_node(std::string_view line) const {
        constexpr int most_headers = 20;
        std::string_view ahead = rest_;
        for (int i = 0; i < most_headers && key_of(line) == "title" && !ahead.empty(); ++i) {
            if (const std::string_view next = trim(take_line(ahead)); !next.empty() && key_of(next).empty()) {
                return next == "---";
            }
        }
        return false;
    }

    void begin_node(Slice line) {
        const auto empty_at = [](const auto& rows) {
            return Range{static_cast<std::uint32_t>(rows.size()), static_cast<std::uint32_t>(rows.size())};
        };
        script_.nodes.push_back(
            {line, {}, empty_at(script_.headers), empty_at(script_.whens), empty_at(script_.statements)});
        part_ = Part::Headers;
        has_title_ = is_lost_ = false;
    }

    void end_node() {
        if (part_ == Part::Between) {
            return;
        }
        blocks_.close_node();
        NodeSyntax& node = script_.nodes.back();
        node.statements.end = static_cast<std::uint32_t>(script_.statements.size());
        if (!has_title_ && !std::exchange(node.broken, true)) {
            complain(node.start, "this node has no title").with_help("start it with a line such as `title: Start`");
        }
        part_ = Part::Between;
    }

    void lack_body() {
        NodeSyntax& node = script_.nodes.back();
        if (!std::exchange(node.broken, true)) {
            complain(node.start, "this node has no body")
                .with_help("below its headers write `---`, then its lines, then `===`");
        }
    }

    void read_header_line(std::string_view lead, std::string_view text) {
        const Slice line = file_.slice_of(text);
        if (text.empty() || (text.front() == '#' && part_ == Part::Between)) {
            return;
        }
        if (text.starts_with("title") && key_of(text).empty() && part_ == Part::Between) {
            begin_node(line);
            script_.nodes.back().broken = true;
            pass_over(line);
            complain(line, "`title` needs a plain colon after it").with_help("write it as in `title: Start`");
            return;
        }
        if (text.front() == '#') {
            complain(line, "a `#` tag cannot stand among a node's headers")
                .with_help("write the header `tags: one two`; a comment starts with `//`");
            return;
        }
        if (text.starts_with("//")) {
            outline_.comments.push_back({line, true});
            return;
        }
        const std::string_view key = key_of(text);
        const bool opens_body = text.starts_with("---");
        if (part_ == Part::Between && (opens_body || (is_lost_ ? key == "title" : !key.empty()))) {
            begin_node(line);
        }
        if (opens_body) {
            note_long_fence(text);
            part_ = Part::Body;
        } else if (part_ == Part::Between) {
            pass_over(line);
            if (!std::exchange(is_lost_, true)) {
                complain(line, "this is outside any node")
                    .with_help("move it above the `===`, or start a node with `title: Name` and `---`");
            }
        } else if (!key.empty()) {
            read_header(key, trim(text.substr(text.find(':') + 1)), line);
        } else if (text.starts_with("===")) {
            lack_body();
            end_node();
        } else {
            if (!std::exchange(script_.nodes.back().broken, true)) {
                complain(line, "this is not a header, and the node's body has not begun")
                    .with_help("write `---` on a line above the node's first line; a header reads `name: value`");
            }
            part_ = Part::Body;
            read_body_line(lead, text);
        }
    }

    void read_header(std::string_view key, std::string_view value, Slice line) {
        NodeSyntax& node = script_.nodes.back();
        if (key == "title") {
            read_title(trim(value.substr(0, value.find("//"))), line);
        } else if (key != "when") {
            script_.headers.push_back({file_.slice_of(key), file_.slice_of(value)});
            ++node.headers.end;
        } else {
            reader_.read(LineReader::Expecting::When, file_.slice_of(value));
            if (value.empty()) {
                complain(line, "this `when:` has no condition").with_help("write `when: always`, `once` or a test");
            } else if (reader_.problem != SyntaxProblem::None) {
                report_problem(reader_, diagnostics_);
                pass_over(line);
            }
            keep_comment(false);
            script_.whens.push_back({reader_.statement.whole, reader_.statement.condition, reader_.statement.once});
            ++node.whens.end;
        }
    }

    void read_title(std::string_view title, Slice line) {
        NodeSyntax& node = script_.nodes.back();
        if (std::exchange(has_title_, true)) {
            complain(line, "this node has a title already")
                .with_note({script_.file, node.title}, "the first one is here")
                .with_help("keep one; if these are two nodes, the first needs its `---` and `===`");
            pass_over(line);
            return;
        }
        node.title = file_.slice_of(title);
        if (title.empty() || title.find_first_of("[]<>{}|: \t#$") != std::string_view::npos) {
            complain(title.empty() ? line : node.title, "this cannot be a node's title")
                .with_help("write one word of letters, digits and `_`, and nothing more on this line");
            pass_over(line);
            node.broken = true;
        }
    }

    void keep_comment(bool stands_alone) {
        if (!reader_.comment.empty()) {
            outline_.comments.push_back({reader_.comment, stands_alone});
        }
    }

    void read_body_line(std::string_view lead, std::string_view text) {
        using Holds = Blocks::Holds;
        const Slice line = file_.slice_of(text);
        const Holds holds =
            text.empty() ? Holds::Nothing : (text.starts_with("//") ? Holds::Comment : Holds::Statement);
        blocks_.begin_line(file_.slice_of(lead), holds);
        for (Slice rest = line; !rest.empty(); rest.begin = reader_.end) {
            reader_.read(
                blocks_.is_in_enum() ? LineReader::Expecting::StatementInEnum : LineReader::Expecting::Statement, rest);
            keep_comment(holds == Holds::Comment);
            if (reader_.problem != SyntaxProblem::None) {
                report_problem(reader_, diagnostics_);
                add_unread(reader_.statement);
            } else if (reader_.statement.is != Statement::Is::Comment) {
                add(reader_.statement);
            }
        }
    }

    /// What opens or parts a block still does, so that its neighbours are not blamed.
    void add_unread(const Statement& statement) {
        using Is = Statement::Is;
        if (statement.is == Is::Option || statement.is == Is::Item || statement.is == Is::If ||
            statement.is == Is::ElseIf || statement.is == Is::Else || statement.is == Is::EndIf) {
            pass_over(statement.whole);
            blocks_.add({.is = statement.is, .once = statement.once, .is_unread = true, .whole = statement.whole});
        } else {
            add_broken(statement.whole);
        }
    }

    /// Most versions of Yarn Spinner take `<<set$gold to 1>>` for a command of the game's.
    void check_space_after_keyword(const Statement& statement) {
        const std::string_view inner = trim(file_.view(statement.whole).substr(2));
        const std::string_view keyword = take_while(inner, is_letter);
        const char32_t next = first_point(inner.substr(keyword.size())).value;
        if (next == '(' || next == '$' || next == '!' || next == '{') {
            const Slice slice = file_.slice_of(keyword);
            report(
                diagnostics_, Rule::SuspiciousText, {script_.file, slice},
                fmt::format("with no space after `{}`, Yarn Spinner may hand this to the game as a command", keyword))
                .with_help(fmt::format("put a space after `{}`", keyword));
        }
    }

    void add(const Statement& statement) {
        if (statement.is != Statement::Is::Command && file_.view(statement.whole).starts_with("<<")) {
            check_space_after_keyword(statement);
        }
        if (!reader_.odd_escape.empty()) {
            report(diagnostics_, Rule::SuspiciousText, {script_.file, reader_.odd_escape},
                   "this `\\` escapes nothing, and Yarn Spinner may refuse it")
                .with_help(R"(to show a backslash, write `\\`; Yarn has no `\n`)");
        }
        if (!statement.text.empty() || !(statement.is_prose() || statement.is == Statement::Is::Command)) {
            blocks_.add(statement);
        } else if (statement.is != Statement::Is::Line || !statement.tags.empty() || !statement.guard_text.empty()) {
            const bool is_line = statement.is == Statement::Is::Line;
            complain(statement.whole, statement.is_prose() ? (is_line ? "this line has no words" : "this has no words")
                                                           : "this command is empty")
                .with_help(is_line ? "a comment starts with `//`; to start a line with `#`, write `\\#`"
                                   : "write them on this same line, or delete it");
            add_unread(statement);
        }
    }

    const SourceFile& file_;
    Script& script_;
    Ast& outline_;
    Diagnostics& diagnostics_;
    LineReader reader_;
    Blocks blocks_;
    std::string_view rest_;
    Part part_ = Part::Between;
    bool has_title_ = false;
    bool is_lost_ = false; ///< Lines outside any node have been reported, and go on.
    bool is_in_conflict_ = false;
    bool is_second_side_ = false;
};

} // namespace

Script parse(const SourceFile& file, Ast& outline, Diagnostics& diagnostics, Edition edition) {
    Script script{outline.file};
    if (const std::optional<Unreadable>& cause = file.unreadable) {
        report(diagnostics, cause->too_large ? Rule::Limit : Rule::Encoding,
               {script.file, {cause->offset, cause->offset}}, cause->message)
            .with_help(cause->help);
        outline.may_lack_nodes = true;
    }
    ScriptParser(file, script, outline, diagnostics, edition).run();
    return script;
}

} // namespace plotc::yarn
