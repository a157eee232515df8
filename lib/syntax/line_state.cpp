// Runs the rules of grammar/ on one line of a .dlg or .plot file. PEGTL is slow to compile, so the rest of this folder
// reaches it only through LineState.
#include "syntax/actions.hpp"
#include "syntax/parse.hpp"

#include <tao/pegtl/contrib/analyze.hpp>

namespace plotc {
namespace {

template <class Rule> void apply_rule(LineState& state, std::string_view line) {
    namespace pegtl = tao::pegtl;
    pegtl::memory_input<pegtl::tracking_mode::lazy, pegtl::eol::lf, const char*> input(line.data(), line.size(), "");
    pegtl::parse<Rule, grammar::build>(input, state);
}

} // namespace

bool LineState::parse(LineRule rule, Slice line) {
    statement = {};
    tags = comment = {};
    problem = {};
    in_item = false;
    taken_terms = static_cast<std::uint32_t>(ast.terms.size());
    no_trailer_before = file.text.data();
    const std::string_view text = file.view(line);
    switch (rule) {
    case LineRule::Statement: apply_rule<grammar::statement>(*this, text); break;
    case LineRule::PlotLine: apply_rule<grammar::plot_line>(*this, text); break;
    case LineRule::NodeHeader: apply_rule<grammar::node_header>(*this, text); break;
    case LineRule::Declaration:
        declaration = {};
        apply_rule<grammar::declaration>(*this, text);
        break;
    case LineRule::Override: apply_rule<grammar::override_line>(*this, text); break;
    case LineRule::State: apply_rule<grammar::state_line>(*this, text); break;
    case LineRule::DriveCase: apply_rule<grammar::drive_line>(*this, text); break;
    }
    return !has_problem();
}

std::size_t count_grammar_problems() {
    using namespace grammar; // NOLINT(google-build-using-namespace): a list of its rules
    return analyze<sor<statement, plot_line, node_header, declaration, override_line, state_line, drive_line>>();
}

} // namespace plotc
