// Story tests: .playtest files, checked against a story and played on it.
//
// parse.cpp reads each file alone. suite.cpp then looks up its names and compiles its expressions with sema's own
// Compiler, while the story is being built, so a test can say whatever a script can. run.hpp plays a test on the
// interpreter, claims.hpp hands what it claims to verify's searches, and results.hpp joins the two for the reports.
//
// Only `plotc test` adds the tests' code to the story's bundle, and it never writes that bundle out.
#pragma once

#include "grammar/playtest_kinds.hpp"
#include "project/project.hpp"

namespace plotc::playtest {

/// Something that a condition reads, which a failure shows the value of.
struct Probe {
    std::string name;
    CodeId code{};
};

struct TestStep {
    Does does = Does::Nothing;
    By by = By::Text;
    Span span;
    std::string text;      ///< The words to find, in comparable form; an id as events spell it; or a command's name.
    std::string arguments; ///< Of a command, as written.
    std::uint64_t seed = 0;
    Link link; ///< For a `set` of a local, only the instance.
    VariableId variable = none<VariableId>;
    FunctionId function = none<FunctionId>;
    CodeId code = none<CodeId>; ///< The condition, the value, or the arguments of a `start`.
    std::vector<Probe> probes;
};

struct Test {
    std::string name;
    Span span;    ///< Its `test` line.
    Slice extent; ///< From that line up to the next test.
    std::vector<TestStep> steps;
};

struct Suite {
    std::vector<Test> tests; ///< By file and position. One with a diagnostic in its extent must not be played.
    /// The story's names that the tests use. They are not among the story's own, since a test makes nothing used.
    std::vector<Reference> references;
    Diagnostics diagnostics;
};

/// Gives `build_story` a front end that does the work of `scripts`, if there is one, and then fills `suite` from the
/// project's .playtest files. All three must outlive it.
std::unique_ptr<FrontEnd> with_tests(FrontEnd* scripts, const Project& project, Suite& suite);

} // namespace plotc::playtest
