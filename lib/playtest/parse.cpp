// Splits a .playtest file into lines, and runs the grammar on each.
#include "playtest/test_file.hpp"

#include "base/spelling.hpp"
#include "grammar/playtest.hpp"
#include "syntax/actions.hpp"
#include "syntax/parse.hpp"
#include "syntax/problems.hpp"

#include <fmt/core.h>

namespace plotc::playtest {
namespace {

namespace pegtl = tao::pegtl;
namespace rules = grammar::tests;

struct TestLineState : LineState {
    TestLineState(const SourceFile& source, TestFile& tree) : LineState(source, tree.ast), tests(tree) {}

    TestFile& tests;
    WrittenStep step;
    Lack lack = Lack::None;
    std::uint32_t end = 0; ///< Where the statement stops, which is before any comment.
};

template <Lack L> void note_lack(TestLineState& state, Slice slice) {
    if (!state.has_problem()) {
        state.lack = L;
        grammar::note_problem(state, grammar::Problem::LineEnd, slice.begin);
    }
}

template <Does D> void set_does(TestLineState& state, Slice /*slice*/) { state.step.does = D; }
void set_end(TestLineState& state, Slice slice) { state.end = slice.end; }
void add_operand(TestLineState& state, Slice /*slice*/) { state.tests.operands.push_back(state.take_terms()); }
void set_arguments(TestLineState& state, Slice slice) { state.step.arguments = grammar::without_end_gap(state, slice); }

template <By B> void set_subject(TestLineState& state, Slice slice) {
    state.step.by = B;
    state.step.subject = grammar::without_end_gap(state, slice);
}

// clang-format off
template <class Rule> struct Build : grammar::build<Rule> {};
template <Lack L> struct Build<grammar::problem<L>> : grammar::on_slice<note_lack<L>> {};
template <Does D, class... Words> struct Build<rules::doing<D, Words...>> : grammar::on_slice<set_does<D>> {};
template <> struct Build<rules::line>            : grammar::on_slice<set_end> {};
template <> struct Build<rules::operand>         : grammar::on_slice<add_operand> {};
template <> struct Build<rules::words>           : grammar::on_slice<set_subject<By::Text>> {};
template <> struct Build<rules::place>           : grammar::on_slice<set_subject<By::Text>> {};
template <> struct Build<rules::seed_digits>     : grammar::on_slice<set_subject<By::Text>> {};
template <> struct Build<rules::set_name>        : grammar::on_slice<set_subject<By::Text>> {};
template <> struct Build<rules::line_id>         : grammar::on_slice<set_subject<By::Id>> {};
template <> struct Build<rules::given_command>   : grammar::on_slice<set_subject<By::Command>> {};
template <> struct Build<rules::given_arguments> : grammar::on_slice<set_arguments> {};
// clang-format on

/// A variable may have Yarn's `$` before it. That is passed over here, so the rest sees a name as a script writes it.
template <> struct Build<grammar::variable> : grammar::build<grammar::variable> {
    template <class Rule, pegtl::apply_mode A, pegtl::rewind_mode M, template <class...> class Action,
              template <class...> class Control, class Input, class State>
    static bool match(Input& in, State& state) {
        auto marker = in.template mark<pegtl::rewind_mode::required>();
        in.bump_in_this_line(!in.empty() && in.peek_char() == '$' ? 1 : 0);
        return marker(pegtl::match<Rule, A, M, Action, Control>(in, state));
    }
};

struct LackWords {
    std::string_view wanted;
    std::string_view help;
};

LackWords words_for(Lack lack) {
    constexpr std::string_view id_help = "an id is one word, as in `#greeting`; if this is text, write `\\#`";
    switch (lack) {
    case Lack::Name: return {"a name for the test", "say what it shows, as in `test ten coins open the gate`"};
    case Lack::Seed: return {"a whole number", "write it in digits, as in `seed 7`"};
    case Lack::Variable: return {"a variable", "it is written like `set gold = 12`"};
    case Lack::Equals: return {"`=`", "it is written like `set gold = 12`, also for a function of the game"};
    case Lack::Link: return {"the name of a node", "write `graph`, `graph.node` or a Yarn title"};
    case Lack::Text: return {"some text", "write some of the words that the player sees, or `#` and an id"};
    case Lack::Id: return {"an id", id_help};
    case Lack::AfterId: return {"the end of the line", id_help};
    case Lack::Command: return {"a command", "write its name, as in `see @OpenDoor`; if this is text, write `\\@`"};
    case Lack::In: return {"`in` or the end of the line", "write `end`, or say where, as in `end in gate.inside`"};
    case Lack::None:
    case Lack::Statement: break;
    }
    return {};
}

std::string help_for_unknown_statement(std::string_view line) {
    static const std::vector<std::string> openings{"test",      "seed",        "set",      "start",           "see",
                                                   "choose",    "offer",       "no offer", "expect",          "end",
                                                   "can reach", "never reach", "always",   "can always reach"};
    std::string said;
    std::optional<std::string> nearest;
    const std::vector<std::string_view> words = words_in(line);
    for (const std::string_view word : std::span(words).first(std::min<std::size_t>(words.size(), 3))) {
        said += (said.empty() ? "" : " ") + std::string(word);
        if (!nearest) {
            nearest = nearest_name(said, openings);
        }
        if (nearest == said) {
            return fmt::format("put a space after `{}`, and no other sign", said);
        }
    }
    return nearest ? did_you_mean(*nearest)
                   : "write `test`, `seed`, `set`, `start`, `see`, `choose`, `offer`, `no offer`, `expect`, `end`, "
                     "`can reach`, `can always reach`, `never reach` or `always`; a note starts with `//`";
}

class TestParser {
  public:
    TestParser(const SourceFile& file, TestFile& tests, Diagnostics& diagnostics)
        : file_(file), tests_(tests), diagnostics_(diagnostics), state_(file, tests) {}

    void run() {
        const char* const stop = file_.text.data() + file_.text.size();
        for (const char* begin = file_.text.data(); begin < stop;) {
            const char* const end = find_any<'\n', '\r'>(begin, stop);
            read_line({begin, static_cast<std::size_t>(end - begin)});
            begin = end < stop ? end + 1 : stop;
        }
    }

  private:
    Diagnostic& complain(Rule rule, Slice slice, std::string message) {
        return report(diagnostics_, rule, {tests_.ast.file, slice}, std::move(message));
    }

    void read_line(std::string_view whole) {
        const std::string_view text = trim_start(whole, [](char32_t c) { return is_gap(c) || is_odd_space(c); });
        const Slice line = file_.slice_of(text);
        if (whole.size() > max_line_bytes) {
            complain(Rule::Limit, {line.begin, line.begin}, "this line is longer than 64 KiB")
                .with_help("a part of a line's text is enough to find it");
            add({.is_broken = true, .line = line});
        } else if (!text.empty() && !text.starts_with("//")) {
            add(read_statement(line));
        }
    }

    WrittenStep read_statement(Slice line) {
        const auto first_operand = static_cast<std::uint32_t>(tests_.operands.size());
        state_.step = {};
        state_.lack = Lack::None;
        state_.problem = {};
        state_.take_terms();
        pegtl::memory_input<pegtl::tracking_mode::lazy, pegtl::eol::lf, const char*> input(file_.view(line).data(),
                                                                                           line.size(), "");
        pegtl::parse<rules::line, Build>(input, state_);
        WrittenStep step = state_.step;
        step.line = grammar::without_end_gap(state_, {line.begin, state_.end});
        step.operands = {first_operand, static_cast<std::uint32_t>(tests_.operands.size())};
        step.is_broken = state_.has_problem();
        if (step.is_broken) {
            state_.lack == Lack::None ? explain_expression(step) : explain_lack(step.line);
        }
        return step;
    }

    void explain_expression(const WrittenStep& step) {
        Diagnostic& diagnostic = diagnostics_.emplace_back(describe_problem(state_, LineRule::Statement, step.line));
        const std::string_view read = file_.view({step.line.begin, std::min(state_.problem_at, step.line.end)});
        const std::string_view rest = file_.view(step.line).substr(read.size());
        if (step.does == Does::Always && trim(read).ends_with(" reach")) {
            diagnostic.with_help(did_you_mean("can always reach"));
        } else if (rest.starts_with('=') && !rest.starts_with("==")) {
            diagnostic.with_help("to compare two values, write `==`");
        }
    }

    void explain_lack(Slice line) {
        const std::string_view rest = file_.view({std::min(state_.problem_at, line.end), line.end});
        const std::string_view token = take_while(rest, [](char32_t c) { return !is_blank(c); });
        if (state_.lack == Lack::Statement && rest.starts_with("<<<<<<<")) {
            complain(Rule::Syntax, line, "git left a merge conflict here")
                .with_help("keep the lines that you want, and delete the rest with the `<<<<<<<`, `=======` and "
                           "`>>>>>>>` lines");
        } else if (state_.lack == Lack::Statement) {
            complain(Rule::Syntax, file_.slice_of(token), fmt::format("`{}` does not start a statement", token))
                .with_help(help_for_unknown_statement(rest));
        } else {
            const LackWords words = words_for(state_.lack);
            const bool is_at_end = token.empty() || token.starts_with("//");
            complain(Rule::Syntax, file_.slice_of(token),
                     is_at_end ? fmt::format("the line ends where {} is needed", words.wanted)
                               : fmt::format("found `{}` where {} is needed", token, words.wanted))
                .with_help(std::string(words.help));
        }
    }

    /// Lines that lack a `test` above them are one mistake, however many they are.
    void add(const WrittenStep& step) {
        if (!tests_.steps.empty() || step.does == Does::Test) {
            tests_.steps.push_back(step);
        } else if (!std::exchange(has_stray_line_, true) && !step.is_broken) {
            complain(Rule::Syntax, step.line, "this line is above the first test")
                .with_help("start a test first, with a line such as `test the gate opens`");
        }
    }

    const SourceFile& file_;
    TestFile& tests_;
    Diagnostics& diagnostics_;
    TestLineState state_;
    bool has_stray_line_ = false;
};

} // namespace

TestFile parse_tests(FileId id, const SourceFile& file, Diagnostics& diagnostics) {
    TestFile tests{{id}};
    TestParser(file, tests, diagnostics).run();
    if (const std::optional<Unreadable>& cause = file.unreadable) {
        report(diagnostics, cause->too_large ? Rule::Limit : Rule::Encoding, {id, {cause->offset, cause->offset}},
               cause->message)
            .with_help(cause->help);
    }
    return tests;
}

} // namespace plotc::playtest
