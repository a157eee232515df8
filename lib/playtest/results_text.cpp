// The results for a person, as JSON, and as JUnit's XML.
#include "playtest/results.hpp"

#include "base/unicode.hpp"
#include "report/assumptions_text.hpp"
#include "report/witness_text.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

namespace plotc::playtest {
namespace {

using Is = Result::Is;

/// In the order of Result::Is.
constexpr std::array<std::string_view, 4> result_names{"passed", "failed", "undecided", "not-run"};

std::size_t count_results(std::span<const Result> tests, Is is) {
    return static_cast<std::size_t>(std::ranges::count(tests, is, &Result::is));
}

std::string listed(std::span<const std::string> texts) {
    constexpr std::size_t most_listed = 30;
    constexpr std::size_t longest = 200;
    std::string lines;
    for (const std::string& text : texts.first(std::min(texts.size(), most_listed))) {
        std::size_t left = longest;
        const std::string_view start = take_while(text, [&](char32_t) { return left-- > 0; });
        lines += fmt::format("       {}{}\n", printable(start), start.size() < text.size() ? "..." : "");
    }
    return texts.size() > most_listed ? lines + fmt::format("       ... and {} more\n", texts.size() - most_listed)
                                      : lines;
}

/// `printable` spells out the controls. XML also has no way to hold U+FFFE and U+FFFF.
std::string xml_safe(std::string_view text) {
    std::string safe;
    for (const CodePoint point : CodePoints(text)) {
        append_utf8(safe, point.value == 0xFFFE || point.value == 0xFFFF ? U'\uFFFD' : point.value);
    }
    return safe;
}

void set_attribute(pugi::xml_node node, const char* name, std::string_view value) {
    node.append_attribute(name).set_value(xml_safe(printable(value)).c_str());
}

void add_one(pugi::xml_node suite, const char* counter) {
    for (const pugi::xml_node node : {suite, suite.parent()}) {
        node.attribute(counter).set_value(node.attribute(counter).as_uint() + 1);
    }
}

pugi::xml_node add_counted(pugi::xml_node parent, const char* element, std::string_view name) {
    pugi::xml_node node = parent.append_child(element);
    set_attribute(node, "name", name);
    for (const char* counter : {"tests", "failures", "errors"}) {
        node.append_attribute(counter).set_value(0);
    }
    return node;
}

struct XmlText final : pugi::xml_writer {
    void write(const void* data, std::size_t size) override { text.append(static_cast<const char*>(data), size); }
    std::string text;
};

} // namespace

std::string Results::finding_as_text(std::size_t index, Paint paint) const {
    constexpr std::size_t most_steps = 100;
    const Evidence& evidence = details_[index].evidence;
    const auto part = [&](std::string_view title, const std::string& lines) {
        return lines.empty() ? "" : paint(Paint::blue, "   =") + paint(Paint::bold, title) + ":\n" + lines;
    };
    return format_finding(findings_[index], paint) + part(" the last events", listed(evidence.events)) +
           part(" on offer", listed(evidence.options)) + part(" locked", listed(evidence.locked)) +
           part(" to see it",
                evidence.witness ? steps_as_text(*details_[index].bundle, *evidence.witness, most_steps) : "");
}

std::string Results::as_text(Paint paint) const {
    // More than this is one cause, not many, and would scroll the first ones out of sight.
    constexpr std::size_t most_shown = 100;
    std::string text;
    for (std::size_t i = 0; i < std::min(findings_.size(), most_shown); ++i) {
        text += finding_as_text(i, paint) + "\n";
    }
    if (findings_.size() > most_shown) {
        text += fmt::format("{} are shown, and `--format short` lists the other {} too\n", most_shown,
                            findings_.size() - most_shown);
    }
    return text;
}

std::string Results::summary() const {
    std::string text =
        assumptions_as_text(assumptions_) + count_of(count_results(tests_, Is::Passed), "test") + " passed";
    for (const auto& [is, words] :
         {std::pair(Is::Failed, "failed"), {Is::Undecided, "undecided"}, {Is::NotRun, "not run"}}) {
        if (const std::size_t count = count_results(tests_, is); count > 0) {
            text += fmt::format(", {} {}", count, words);
        }
    }
    const bool has_errors =
        std::ranges::any_of(details_, [](const Detail& detail) { return detail.bundle == nullptr; });
    return text + (has_broken_story_ ? "; a story with errors is not tested: mend those first\n"
                   : has_errors      ? "; mend the errors in the tests' files\n"
                                     : "\n");
}

std::string Results::as_json() const {
    const auto for_finding = [&](JsonWriter& json, std::size_t index) {
        const auto& [bundle, test, evidence] = details_[index];
        test.empty() ? json.key("test").null() : json.key("test").string(test);
        json.key("events").strings(evidence.events).key("options").strings(evidence.options);
        json.key("locked").strings(evidence.locked);
        if (evidence.witness) {
            verify::write_witness(json.key("witness"), *bundle, *evidence.witness);
        }
    };
    const auto for_report = [&](JsonWriter& json) {
        json.key("tests").begin_array(JsonWriter::Lines);
        for (const Result& test : tests_) {
            json.begin_object().key("name").string(test.name).key("file").string(test.location.file);
            json.key("line").number(test.location.line).key("result").string(result_names.at(raw(test.is))).end();
        }
        write_assumptions(json.end().key("assumptions"), assumptions_);
        if (const Coverage* played = coverage()) {
            played->write(json.key("coverage"));
        }
    };
    return format_json(findings_, {for_finding, for_report});
}

std::string Results::as_junit() const {
    pugi::xml_document document;
    pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    declaration.append_attribute("version").set_value("1.0");
    declaration.append_attribute("encoding").set_value("UTF-8");
    const pugi::xml_node top = add_counted(document, "testsuites", "plotc test");
    std::map<std::string_view, pugi::xml_node> suites;
    const auto add_case = [&](const Result& test) {
        pugi::xml_node& suite = suites[test.location.file];
        suite = suite.empty() ? add_counted(top, "testsuite", test.location.file) : suite;
        pugi::xml_node node = suite.append_child("testcase");
        set_attribute(node, "name", test.name);
        set_attribute(node, "classname", test.location.file);
        set_attribute(node, "file", test.location.file);
        node.append_attribute("line").set_value(test.location.line);
        add_one(suite, "tests");
        if (test.is == Is::Passed) {
            return;
        }
        add_one(suite, test.is == Is::NotRun ? "errors" : "failures");
        const pugi::xml_node cause = node.append_child(test.is == Is::NotRun ? "error" : "failure");
        set_attribute(cause, "type", result_names.at(raw(test.is)));
        set_attribute(cause, "message",
                      test.findings.empty() ? "it was not run, as its file or the story has errors"
                                            : findings_[test.findings.front()].diagnostic.message);
        std::string text;
        for (const std::size_t index : test.findings) {
            text += finding_as_text(index, Paint());
        }
        cause.text().set(xml_safe(text).c_str());
    };
    std::ranges::for_each(tests_, add_case);
    // A service shows only test cases, so an error that belongs to no test becomes one.
    for (std::size_t i = 0; i < findings_.size(); ++i) {
        if (const Location& at = findings_[i].location; details_[i].bundle == nullptr && details_[i].test.empty()) {
            add_case({fmt::format("the error at {}:{}", at.line, at.column), at, Is::NotRun, {i}});
        }
    }
    XmlText written;
    document.save(written, "  ");
    return std::move(written.text);
}

} // namespace plotc::playtest
