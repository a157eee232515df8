#include "targets.hpp"

#include "driver/compile.hpp"
#include "emit/binary.hpp"
#include "playtest/results.hpp"
#include "runtime/utf8.hpp"
#include "system/memory.hpp"
#include "system/parallel.hpp"

namespace plotc::fuzz {

bool try_playtest(std::string_view bytes) {
    const auto require = [](bool holds, const char* broken) {
        if (!holds) {
            throw std::logic_error(broken);
        }
    };
    set_thread_count(1);
    MemoryFileSystem files;
    files.put("gate.dlg", "npc Guard\nenum Mood = Calm, Angry\nvar gold: int 0..99 = 3\nvar mood: Mood = Calm\n"
                          "local knocked = false\nfunction has(item: string): bool\ncommand Open(seconds: float = 1)\n"
                          "command pour(mugs: float)\n"
                          "== start\nGuard: Halt! #id:halt\n* [if gold >= 10] Offer ten\n    ~ gold -= 10\n"
                          "    @Open\n    -> inside\n* [once if has(\"key\")] Knock\n    ~ knocked = true\n"
                          "    -> start\n* Leave\n== inside\nYou have {10 / gold}, and are {mood}.\n");
    files.put("inn.yarn", "title: Inn\n---\n<<declare $ale = 1>>\nHost: {price(1)} #line:ale\n<<pour {$ale}>>\n===\n");
    files.put("a.playtest", std::string(bytes));
    const auto compile_to = [&](TestUse use) {
        Request request{&files};
        request.tests = use;
        return compile(open_project(request));
    };
    const Compilation built = compile_to(TestUse::Ignore);
    const Compilation checked = compile_to(TestUse::Check);
    require(!built.has_errors(), "a test stopped a build");
    require(write_binary(built.story.bundle) == write_binary(checked.story.bundle), "a test changed the bundle");

    const Compilation run = compile_to(TestUse::Run);
    playtest::Wishes wishes{"", true};
    wishes.search.max_states = 10'000;
    playtest::Results results;
    results.run(run.project, run.story, run.suite, run.findings, wishes);
    for (const std::string& report : {results.as_text(Paint()), results.as_json(), results.as_junit()}) {
        require(first_invalid_utf8(report) == std::string::npos && report.find('\x1b') == std::string::npos,
                "a report is not safe to print");
    }
    const auto has_passed = [](const playtest::Result& test) { return test.is == playtest::Result::Is::Passed; };
    require(!results.findings().empty() || std::ranges::all_of(results.tests(), has_passed),
            "a test did not pass, and nothing says why");
    set_thread_count(0);
    return std::ranges::any_of(results.tests(),
                               [](const playtest::Result& test) { return test.is != playtest::Result::Is::NotRun; });
}

} // namespace plotc::fuzz
