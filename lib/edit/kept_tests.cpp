#include "edit/kept_tests.hpp"

#include "playtest/run.hpp"
#include "plotc/interpreter.hpp"

namespace plotc {
namespace {

/// A story whose bundle has the code of its tests. Their claims are not tried: those are about the story alone.
class TestedStory {
  public:
    explicit TestedStory(Project project)
        : compilation_(compile(with_tests_run(std::move(project)))), first_(initial_state(compilation_.story.bundle)) {}

    const std::vector<playtest::Test>& tests() const { return compilation_.suite.tests; }

    bool is_playable(const playtest::Test& test) const {
        return std::ranges::none_of(compilation_.findings, [&](const Finding& finding) {
            const Span span = finding.diagnostic.span;
            return finding.severity == Severity::Error && span.file == test.span.file &&
                   span.begin >= test.extent.begin && span.begin < test.extent.end;
        });
    }

    std::optional<playtest::Setback> play(const playtest::Test& test) const {
        return playtest::play_test(compilation_.story, first_, test, nullptr);
    }

  private:
    static Project with_tests_run(Project project) {
        project.tests = TestUse::Run;
        project.checks_translations = false;
        return project;
    }

    Compilation compilation_;
    State first_;
};

std::string with_word_renamed(const std::string& text, const Renaming& renaming) {
    const SourceFile file{"", Language::Other, text};
    Edits edits;
    for (const Slice word : find_word(file, file.slice_of(file.text), renaming.old_name)) {
        edits.push_back({{FileId{}, word}, renaming.new_name});
    }
    return edited_text(file, file.slice_of(file.text), edits);
}

/// Gives whether the text or the arguments that `step` expects held the old name.
bool rename_in_step(playtest::TestStep& step, const Renaming& renaming) {
    std::string& words = step.by == playtest::By::Command ? step.arguments : step.text;
    const std::string was = std::exchange(words, with_word_renamed(words, renaming));
    return step.by != playtest::By::Id && words != was;
}

/// `old` is the same test, in the files as they are.
void mend_test(const Project& project, const TestedStory& story, const playtest::Test& old, playtest::Test test,
               Proposal& proposal) {
    Edits edits;
    Span tried;
    for (std::optional<playtest::Setback> setback = story.play(test); setback; setback = story.play(test)) {
        const auto step = std::ranges::find_if(
            test.steps, [&](const playtest::TestStep& each) { return overlap(each.span, setback->diagnostic.span); });
        const Span line = step == test.steps.end()
                              ? old.span
                              : old.steps.at(static_cast<std::size_t>(step - test.steps.begin())).span;
        const bool is_tried = std::exchange(tried, line) == line;
        if (step == test.steps.end() || is_tried || !proposal.renaming || !rename_in_step(*step, *proposal.renaming)) {
            proposal.notes.push_back({line, "This test will fail here until it is mended; `plotc test` shows why."});
            return;
        }
        for (const Slice word : find_word(project.sources[line.file], line.slice(), proposal.renaming->old_name)) {
            const Span span(line.file, word);
            if (word.begin != line.begin &&
                std::ranges::none_of(proposal.edits, [&](const Edit& edit) { return overlap(edit.span, span); })) {
                edits.push_back({span, proposal.renaming->new_name});
            }
        }
    }
    append(proposal.edits, std::move(edits));
}

} // namespace

bool keep_tests(const Compilation& before, const Compilation& after, Proposal& proposal) {
    if (before.suite.tests.empty()) {
        return false;
    }
    const std::size_t edits = proposal.edits.size();
    const TestedStory now(after.project);
    std::unique_ptr<TestedStory> old;
    for (std::size_t i = 0; i < now.tests().size(); ++i) {
        if (!now.is_playable(now.tests()[i]) || !now.play(now.tests()[i])) {
            continue;
        }
        if (!old) {
            old = std::make_unique<TestedStory>(before.project);
        }
        if (const playtest::Test& test = old->tests().at(i); old->is_playable(test) && !old->play(test)) {
            mend_test(before.project, now, test, now.tests()[i], proposal);
        }
    }
    return proposal.edits.size() > edits;
}

} // namespace plotc
