#include "base/line_index.hpp"
#include "base/unicode.hpp"
#include "checked_project.hpp"
#include "ide/quick_fixes.hpp"
#include "project/bad_settings.hpp"

#include <catch2/catch.hpp>
#include <set>

namespace plotc::test::quick_fixes {
namespace {

Files after_fix(Files files, const Sources& sources, const ide::QuickFix& fix) {
    for (const FileEdits& change : edits_by_file(sources, fix.edits)) {
        const SourceFile& file = sources[change.file];
        std::ranges::find(files, file.path, &Files::value_type::first)->second =
            encode_source(edited_text(sources, change), file.encoding);
    }
    if (fix.new_file) {
        files.emplace_back(fix.new_file->path.substr(std::string_view("/story/").size()), fix.new_file->text);
    }
    return files;
}

/// The findings of a project, or else of its settings, each with its fixes.
struct Checked {
    explicit Checked(const Files& files) {
        try {
            const Compilation& compilation = project.emplace(files).compilation;
            findings = compilation.findings;
        } catch (const FailureWithFindings& failure) {
            settings = failure.sources;
            findings = failure.findings;
        }
    }

    const Sources& sources() const { return project ? project->compilation.project.sources : *settings; }
    std::vector<ide::QuickFix> fixes_for(const Finding& finding) const {
        return project ? ide::quick_fixes(project->compilation, finding) : ide::quick_fixes(*settings, finding);
    }
    std::size_t count_like(const Finding& finding) const {
        return static_cast<std::size_t>(std::ranges::count_if(
            findings, [&](const Finding& other) { return other.diagnostic.message == finding.diagnostic.message; }));
    }

    std::optional<CheckedProject> project;
    std::shared_ptr<const Sources> settings;
    std::vector<Finding> findings;
};

std::string new_errors(const Checked& before, const Checked& after,
                       const std::function<bool(const Finding&)>& was_hidden) {
    std::string messages;
    for (const Finding& found : before.project ? after.findings : std::vector<Finding>()) {
        if (found.severity == Severity::Error && after.count_like(found) > before.count_like(found) &&
            !was_hidden(found)) {
            messages += found.diagnostic.message + "\n";
        }
    }
    return messages;
}

/// Makes the fix that has this title, holds it to leave no error, and gives the text of each file that it changed.
std::string mended(const Files& files, const std::string& title) {
    const Checked before(files);
    std::string titles;
    for (const Finding& finding : before.findings) {
        for (const ide::QuickFix& fix : before.fixes_for(finding)) {
            titles += fix.title + "\n";
            if (fix.title != title) {
                continue;
            }
            const Files changed = after_fix(files, before.sources(), fix);
            const Checked after(changed);
            CHECK(after.count_like(finding) < before.count_like(finding));
            CHECK(new_errors(before, after, [](const Finding&) { return false; }).empty());
            std::string texts;
            for (const auto& file : changed) {
                texts += std::ranges::count(files, file) == 0 ? file.second : "";
            }
            return texts;
        }
    }
    return "there are only these:\n" + titles;
}

std::string mended_dlg(const std::string& text, const std::string& title) { return mended({{"a.dlg", text}}, title); }

std::string in_node(const std::string& body) { return "title: A\n---\n" + body + "===\n"; }

TEST_CASE("a suggested name replaces only the name") {
    CHECK(mended_dlg("== a\n-> celar\n== cellar\nHi.\n", "Change to `cellar`") == "== a\n-> cellar\n== cellar\nHi.\n");
    CHECK(mended_dlg("enum Mood = Calm\n== a\n{Mood.Clam}\n", "Change to `Calm`") ==
          "enum Mood = Calm\n== a\n{Mood.Calm}\n");
    CHECK(mended_dlg("== a\n{cylce: a | b}\n", "Change to `cycle`") == "== a\n{cycle: a | b}\n");
    CHECK(mended_dlg("var t = 1\n== a\n@Delay: t\n", "Change to `{t}`") == "var t = 1\n== a\n@Delay: {t}\n");
    CHECK(mended({{"a.yarn", in_node("<<set $timeOfDay to 1>>\n{$timeOfDay}\n{$timeofDay + 1} {$timeofDay}\n")}},
                 "Change to `$timeOfDay` in 2 places") ==
          in_node("<<set $timeOfDay to 1>>\n{$timeOfDay}\n{$timeOfDay + 1} {$timeOfDay}\n"));
    const Files::value_type story{"a.dlg", "== start\n* Leave\n"};
    CHECK(mended({story, {"a.playtest", "test t\n  can raech a\n"}}, "Change to `can reach`") ==
          "test t\n  can reach a\n");
    CHECK(mended({story, {"plotc.toml", "[rules]\nloose-end = \"warnign\"\n"}}, "Change to `warning`") ==
          "[rules]\nloose-end = \"warning\"\n");
    CHECK(mended({story, {"plotc.toml", "[project]\nentries = ['a.strat']\n"}}, "Change to `a.start`") ==
          "[project]\nentries = ['a.start']\n");
}

TEST_CASE("a failed test is offered the nearest text") {
    const CheckedProject project(
        {{"a.dlg", "== start\n* Leave\n"}, {"a.playtest", "test t\n    choose Leaf // why\n"}});
    const Span step = project.compilation.suite.tests.at(0).steps.at(0).span;
    const std::vector<ide::QuickFix> fixes =
        ide::quick_fixes(project.compilation, {{Rule::TestFailed, step, "", did_you_mean("Leave")}});
    REQUIRE(fixes.size() == 1);
    CHECK(edited_text(project.compilation.project.sources, {step.file, fixes[0].edits}) ==
          "test t\n    choose Leave // why\n");
}

TEST_CASE("a missing node is created where its link looks for it") {
    CHECK(mended_dlg("== a\r\n-> vault", "Create the node `vault`") == "== a\r\n-> vault\r\n\r\n== vault\r\n");
    CHECK(mended_dlg("var gold = 1\n== a\n@Play: sell(\"rope\", gold)\n-> sell(\"oil\", 2, true)\n",
                     "Create the node `sell`")
              .ends_with("\n\n== sell(value1: string, gold: int, value3: bool = false)\n"));
    CHECK(mended({{"a.plot", "Play:inn.vault\n"}, {"inn.dlg", "== door\nHi.\n\n"}},
                 "Create the node `vault` in inn.dlg") == "== door\nHi.\n\n== vault\n");
    CHECK(mended_dlg("== a\n* -> vault\n", "Create the node `vault`")
              .ends_with("== vault\nTODO: the words of the option\n"));
    CHECK(mended({{"a.plot", "Play:inn.vault\n"}}, "Create inn.dlg, with the node `vault`") == "== vault\n");
    CHECK(mended({{"a.yarn", in_node("<<jump Vault>>\n")}}, "Create the node `Vault`") ==
          in_node("<<jump Vault>>\n") + "\ntitle: Vault\n---\n===\n");
    CHECK(mended({{"a.plot", "Play:inn\n"}, {"plotc.toml", "[project]\nsources = ['*.plot']\n"}}, "") ==
          "there are only these:\n");
}

TEST_CASE("a declaration goes beside the others of its kind") {
    const Files::value_type cast{"cast.dlg", "npc Guard\r\ninstance b = a\r\n"};
    CHECK(mended({{"a.dlg", "== a\nOld Man: Hi.\n"}, cast}, "Declare `npc Old Man` in cast.dlg") ==
          "npc Guard\r\nnpc Old Man\r\ninstance b = a\r\n");
    CHECK(mended_dlg("// A story.\n\n// The gate.\n== a\n* Hero: Hi.\n", "Declare `player Hero`") ==
          "// A story.\n\nplayer Hero\n\n// The gate.\n== a\n* Hero: Hi.\n");
    CHECK(mended_dlg("animator A\n    Base\n        Idle\n== a\n[if met] Hi.\n", "Declare `var met = false`") ==
          "animator A\n    Base\n        Idle\nvar met = false\n== a\n[if met] Hi.\n");
    CHECK(mended({{"a.plot", "Shake:2\n"}}, "Declare `command Shake(value: int)` in a new file, commands.dlg") ==
          "command Shake(value: int)\n");
    CHECK(mended({{"a.yarn", in_node("Hi.\n{$name}\n")}}, "Add `<<declare $name = \"\">>`") ==
          in_node("<<declare $name = \"\">>\nHi.\n{$name}\n"));
    CHECK(mended({{"a.yarn", in_node("{$name}\n")}, {"b.yarn", "title: B\n---\n  <<declare $x = 1>>\n===\n"}},
                 "Add `<<declare $name = 0>>` in b.yarn") ==
          "title: B\n---\n  <<declare $x = 1>>\n  <<declare $name = 0>>\n===\n");
}

TEST_CASE("a declaration takes its types from all the uses") {
    const std::string above = "enum Mood = Calm, Angry\nactor Gate\nvar count_of_keys = 1\n== a\n";
    for (const auto& [uses, declaration] : std::vector<std::pair<std::string, std::string>>{
             {"~ x += 1\n~ x = 2.5\n", "var x = 0.0"},
             {"{x}\n[if x == \"a\"] Hi.\n", "var x = \"\""},
             {"[if not x and true] Hi.\n", "extern x: bool"},
             {"[if 3 < x] Hi.\n", "var x = 0"},
             {"~ x = count_of_keys > 1\n", "var x = false"},
             {"[if x == Mood.Angry] Hi.\n", "var x: Mood = Calm"},
             {"[if Calm in x] Hi.\n", "var x: set of Mood = set()"},
             {"@SetPosition: Gate, {x}\n", "var x = vec3(0, 0, 0)"},
             {"[if luck(\"a\") > 2] Hi.\n", "function luck(value: string): int"},
             {"@Face: Gate, Angry, 1|2|3, {count_of_keys}\n",
              "command Face(value1: actor, value2: Mood, value3: vec3, count_of_keys: int)"},
             {"@Fade: 1\n@Fade: 0.5, true\n@Fade: 2, white\n", "command Fade(value1: float, value2: string = \"\")"},
             {"@Chime\n", "command Chime()"},
             {"@RemoveActor: Drawbridge\n", "actor Drawbridge"},
         }) {
        CHECK_THAT(mended_dlg(above + uses, "Declare `" + declaration + "`"),
                   Catch::Contains("\n" + declaration + "\n"));
    }
    CHECK(mended_dlg("var gold = purse\n== a\n{gold}\n", "Declare `let purse = 0`") ==
          "var gold = purse\nlet purse = 0\n== a\n{gold}\n");
}

TEST_CASE("the first command that is declared brings those of the Yarn scripts with it") {
    CHECK(mended({{"a.dlg", "== a\n@Chime\n-> A\n"}, {"a.yarn", in_node("<<camera jetty 2>>\n<<wait 1>>\n")}},
                 "Declare `command Chime()` and 1 more command that the Yarn scripts use") ==
          "command Chime()\ncommand camera(value1: string, value2: float)\n\n== a\n@Chime\n-> A\n");
    CHECK(mended({{"a.dlg", "command fade()\n"}, {"a.yarn", in_node("<<fade>>\n<<camera jetty>>\n<<shake>>\n")}},
                 "Declare `command camera(value1: string)` in a.dlg") ==
          "command fade()\ncommand camera(value1: string)\n");
}

TEST_CASE("a warning is silenced, and a comment that silences nothing is removed") {
    CHECK(mended_dlg("== a\r\n* Go\r\n\tTom: Hi.\r\n", "Silence `unknown-speaker` on this line") ==
          "== a\r\n* Go\r\n\t// plotc: allow unknown-speaker\r\n\tTom: Hi.\r\n");
    CHECK(mended_dlg("// plotc: allow-file empty-node\n== a\nTom: Hi.\n", "Silence `unknown-speaker` in this file") ==
          "// plotc: allow-file unknown-speaker, empty-node\n== a\nTom: Hi.\n");
    CHECK(mended_dlg("== a\n// plotc: allow empty-text\nHi.\n", "Remove this comment") == "== a\nHi.\n");
    CHECK(mended_dlg("== a\nTom: Hi. // plotc: allow unknown-speaker, empty-text as agreed\n",
                     "Remove `empty-text` from this comment") ==
          "== a\nTom: Hi. // plotc: allow unknown-speaker as agreed\n");
    CHECK(mended_dlg("== a\n~ 1\n", "") == "there are only these:\n");
}

/// As tests/cases/case_file.py reads them.
std::string with_spelt_points(std::string_view line) {
    std::string text;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (!line.substr(at).starts_with("<U+") || line.find('>', at) != at + 7) {
            text += line[at];
            continue;
        }
        const auto point = static_cast<char32_t>(std::stoul(std::string(line.substr(at + 3, 4)), nullptr, 16));
        point >> 8U == 0xDC ? text.push_back(static_cast<char>(point & 0xFFU)) : append_utf8(text, point);
        at += 7;
    }
    return text;
}

/// Those that expect a finding of `check`.
std::map<std::string, Files> golden_cases() {
    std::map<std::string, Files> cases;
    for (const auto& entry :
         std::filesystem::directory_iterator(std::filesystem::path(PLOTC_SOURCE_DIR) / "tests/cases")) {
        const std::string text = entry.path().extension() == ".txt" ? bytes_in(entry.path()) : "";
        std::string name;
        Files files;
        bool is_in_file = false;
        bool has_marker = false;
        for (std::string_view line : split_lines(text)) {
            line.remove_suffix(line.ends_with('\n') ? 1 : 0);
            if (line.starts_with("=== ")) {
                name = entry.path().stem().string() + ": " + std::string(line.substr(4));
                files.clear();
                is_in_file = has_marker = false;
            } else if (line.starts_with("--- ")) {
                const std::string_view word = line.substr(4, line.find(' ', 4) - 4);
                is_in_file =
                    line.find('.') != std::string_view::npos &&
                    !std::set<std::string_view>{"old", "check", "verify", "compat", "test", "play", "pinned"}.contains(
                        word);
                if (is_in_file) {
                    files.emplace_back(with_spelt_points(line.substr(4)), "");
                } else if (has_marker) {
                    cases[name] = files;
                }
            } else if (is_in_file) {
                const std::size_t marker = line.find(" <<< ");
                has_marker |= marker != std::string_view::npos;
                files.back().second +=
                    with_spelt_points(marker == std::string_view::npos ? line
                                                                       : trim_end(line.substr(0, marker), is_blank)) +
                    "\n";
            }
        }
    }
    return cases;
}

/// A fix may change the line, or move it.
bool share_line(const Finding& one, const Finding& other) {
    return one.location.file == other.location.file &&
           (one.location.line == other.location.line || one.location.line_text == other.location.line_text);
}

std::size_t try_each_fix(const Files& files) {
    std::size_t count = 0;
    const Checked before(files);
    for (const Finding& finding : before.findings) {
        const std::vector<ide::QuickFix> fixes = before.fixes_for(finding);
        const bool is_in_asset = finding.location.file.ends_with(".asset") ||
                                 finding.location.file.ends_with(".unity") ||
                                 finding.location.file.ends_with(".prefab");
        if (finding.diagnostic.help.starts_with("did you mean") && !is_in_asset &&
            std::ranges::none_of(fixes, [](const ide::QuickFix& fix) { return fix.title.starts_with("Change to"); })) {
            FAIL_CHECK("no edit for: " << finding.diagnostic.help << "\n" << finding.location.line_text);
        }
        for (const ide::QuickFix& fix : fixes) {
            const Checked after(after_fix(files, before.sources(), fix));
            // These cases are full of mistakes, and one hides others: the next on its line, and a missing actor whom
            // the faulty line might have created.
            const std::string errors = new_errors(before, after, [&](const Finding& found) {
                return found.diagnostic.rule == Rule::UnknownActor ||
                       std::ranges::any_of(before.findings, [&](const Finding& old) { return share_line(old, found); });
            });
            // A line with two slips of one kind needs its own fix twice.
            const bool stays =
                !fix.is_preferred && after.count_like(finding) >= before.count_like(finding) &&
                std::ranges::any_of(after.findings, [&](const Finding& found) {
                    return found.diagnostic.message == finding.diagnostic.message && share_line(found, finding);
                });
            if (stays || !errors.empty()) {
                FAIL_CHECK(fix.title << "\n"
                                     << finding.location.line_text << "\n"
                                     << finding.diagnostic.message << "\nleaves it, or brings: " << errors);
            }
            ++count;
        }
    }
    return count;
}

TEST_CASE("in the golden cases, each suggestion has an edit, and each fix ends its finding and brings no error") {
    const std::map<std::string, Files> cases = golden_cases();
    const auto stride = static_cast<std::size_t>(std::max(1, 100 / random_story_count(100, 10)));
    std::size_t position = 0;
    std::size_t fixes = 0;
    for (const auto& [name, files] : cases) {
        INFO(name);
        try {
            fixes += position++ % stride == 0 ? try_each_fix(files) : 0;
        } catch (const Failure&) {
            // A case with several projects, or with no script, cannot be opened as one.
            CHECK_THROWS_AS(CheckedProject(files), Failure);
        }
    }
    CHECK(fixes * stride > 500);
}

} // namespace
} // namespace plotc::test::quick_fixes
