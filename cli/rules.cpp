// `rules` and `explain`.
#include "base/failure.hpp"
#include "output.hpp"
#include "verb.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

std::string wrapped(std::string_view text) {
    constexpr std::size_t width = 78;
    std::string result;
    while (text.size() > width) {
        const std::size_t space = text.rfind(' ', width);
        result.append(text.substr(0, space)).append("\n");
        text.remove_prefix(space + 1);
    }
    return result.append(text).append("\n");
}

std::string indented(std::string_view lines) {
    std::string result;
    for (std::size_t end = lines.find('\n'); end != std::string_view::npos; end = lines.find('\n')) {
        result.append("    ").append(lines.substr(0, end + 1));
        lines.remove_prefix(end + 1);
    }
    return result;
}

void print_as_markdown() {
    print("# Rules\n\n<!-- Made by `plotc rules --format markdown`; the text is in lib/lint. -->\n\n");
    print(wrapped("An error stops a build. A warning can be raised or switched off under `[rules]` in plotc.toml, or "
                  "silenced with a comment: `// plotc: allow rule, rule` on its line or alone above it, and "
                  "`allow-file` for the whole file. `plotc explain RULE` prints a rule's entry."));
    print("\n| Rule | Default | Finds |\n|---|---|---|\n");
    for (const RuleInfo& rule : all_rules()) {
        print(fmt::format("| [`{0}`](#{0}) | {1} | {2} |\n", rule.name, name_of(rule.severity), rule.summary));
    }
    for (const RuleInfo& rule : all_rules()) {
        print(fmt::format("\n## {}\n\n{}", rule.name, wrapped(rule.explanation)));
        print(rule.bad.empty() ? "" : fmt::format("\nReported:\n\n{}", indented(rule.bad)));
        print(rule.good.empty() ? "" : fmt::format("\nMended:\n\n{}", indented(rule.good)));
    }
}

Status list_rules(const std::string& format) {
    if (format == "markdown") {
        print_as_markdown();
    } else if (format == "json") {
        JsonWriter json;
        json.begin_object(JsonWriter::Lines).key("rules").begin_array(JsonWriter::Lines);
        for (const RuleInfo& rule : all_rules()) {
            json.begin_object()
                .key("name")
                .string(rule.name)
                .key("severity")
                .string(name_of(rule.severity))
                .key("summary")
                .string(rule.summary);
            json.key("explanation")
                .string(rule.explanation)
                .key("bad")
                .string(rule.bad)
                .key("good")
                .string(rule.good)
                .end();
        }
        print(json.end().end().finish());
    } else {
        for (const RuleInfo& rule : all_rules()) {
            print(fmt::format("{}  {:7}  {}\n", output_paint()(Paint::bold, fmt::format("{:21}", rule.name)),
                              name_of(rule.severity), rule.summary));
        }
    }
    return Status::Clean;
}

Status explain(const std::string& name) {
    const std::optional<Rule> found = find_rule(name);
    if (!found) {
        throw Failure(fmt::format("no rule is named `{}`", name), suggest_rule(name));
    }
    const RuleInfo& rule = info_of(*found);
    const Paint paint = output_paint();
    print(fmt::format("{} ({})\n{}.\n\n{}", paint(Paint::bold, rule.name), name_of(rule.severity), rule.summary,
                      wrapped(rule.explanation)));
    print(rule.bad.empty() ? "" : fmt::format("\n{}\n{}", paint(Paint::red, "Bad:"), indented(rule.bad)));
    print(rule.good.empty() ? "" : fmt::format("\n{}\n{}", paint(Paint::green, "Good:"), indented(rule.good)));
    if (rule.severity == Severity::Warning) {
        print(fmt::format("\nTo silence it on one line, add the comment `// plotc: allow {}`.\n", rule.name));
    }
    return Status::Clean;
}

} // namespace

Verb rules_verb() {
    const auto format = std::make_shared<std::string>("text");
    return {"rules",
            "List the rules",
            {"plotc rules  Show each rule with its default severity."},
            {{"--format", format.get(), "", "How to print them", {"text", "json", "markdown"}}},
            [format] { return list_rules(*format); }};
}

Verb explain_verb() {
    const auto name = std::make_shared<std::string>();
    return {"explain",
            "Explain one rule, with a bad and a good example",
            {"plotc explain dangling-link  Read about the rule that a message names in its brackets."},
            {{"RULE", name.get(), "RULE", "A rule's name", {}, true}},
            [name] { return explain(*name); }};
}

} // namespace plotc::cli
