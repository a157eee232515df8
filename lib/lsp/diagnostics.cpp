#include "lsp/diagnostics.hpp"

#include "base/unicode.hpp"
#include "lsp/live_files.hpp"

#include <fmt/core.h>
#include <unordered_set>

namespace plotc::lsp {
namespace {

constexpr int error_severity = 1;
constexpr int warning_severity = 2;

/// Projects may share a script, and then each of them reports its mistakes.
class Reporter {
  public:
    explicit Reporter(const Editor& editor) : editor_(editor) {}

    void add(Places& places, const Sources& sources, std::span<const Finding> findings) {
        for (const Finding& finding : findings) {
            if (is_wanted(editor_, sources, finding)) {
                JsonWriter json;
                write_diagnostic(json, editor_, places, finding);
                const Location& at = finding.location;
                add(places.uri_of(finding.diagnostic.span.file),
                    fmt::format("{}:{}:{}", at.line, at.column, finding.diagnostic.message), json.text(),
                    finding.severity);
                report_.rules.insert(finding.diagnostic.rule);
            }
        }
    }

    /// Silence would pass for an all-clear.
    void add_obstacle(const Document& document, const Obstacle& obstacle) {
        JsonWriter json;
        write_range(json.begin_object().key("range"), {}).key("severity").number(error_severity);
        json.key("source").string("plotc").key("message").string("this project is not checked: " + obstacle.message);
        add(document.uri, obstacle.message, json.end().text(), Severity::Error);
    }

    Report finish() {
        for (auto& [uri, list] : lists_) {
            report_.files[uri].diagnostics = std::move(list.json += ']');
        }
        for (const auto& [uri, document] : editor_.documents) {
            // A file that is open under two names has its findings under both.
            const Document* first = editor_.document_at(document.real_path);
            if (report_.files.contains(first->uri) || is_story_file(document.path)) {
                report_.files[uri] = {report_.files[first->uri].diagnostics, document.version};
            }
        }
        return std::move(report_);
    }

  private:
    struct List {
        std::string json;
        std::unordered_set<std::string> keys;
    };

    void add(const std::string& uri, std::string key, std::string_view json, Severity severity) {
        if (List& list = lists_[uri]; list.keys.insert(std::move(key)).second) {
            list.json.append(list.json.empty() ? "[" : ",").append(json);
            ++(severity == Severity::Error ? report_.errors : report_.warnings);
        }
    }

    const Editor& editor_;
    Report report_;
    std::map<std::string, List> lists_;
};

} // namespace

Span marked_span(const Finding& finding) {
    const Span span = finding.diagnostic.span;
    return {span.file, {span.begin, span.begin + finding.location.marked.size()}};
}

bool is_wanted(const Editor& editor, const Sources& sources, const Finding& finding) {
    const auto& off = editor.options.off_for_yarn;
    const bool is_compile_error = finding.severity == Severity::Error &&
                                  info_of(finding.diagnostic.rule).phase == Phase::Check &&
                                  info_of(finding.diagnostic.rule).severity == Severity::Error;
    return sources[finding.diagnostic.span.file].language != Language::Yarn ||
           !(off.contains("diagnostics") || (is_compile_error && off.contains("compileErrors")));
}

void write_diagnostic(JsonWriter& json, const Editor& editor, Places& places, const Finding& finding) {
    const Diagnostic& diagnostic = finding.diagnostic;
    const std::string_view rule = info_of(diagnostic.rule).name;
    places.write(json.begin_object().key("range"), marked_span(finding));
    json.key("severity").number(finding.severity == Severity::Error ? error_severity : warning_severity);
    json.key("source").string("plotc").key("code").string(rule);
    constexpr std::string_view gap = "{rule}";
    if (std::string link = editor.options.rule_link; editor.can.has_rule_links && !link.empty()) {
        const std::size_t at = link.rfind(gap);
        json.key("codeDescription").begin_object().key("href");
        json.string(at == std::string::npos ? link : link.replace(at, gap.size(), rule)).end();
    }
    std::string message = printable(diagnostic.message) + (diagnostic.help.empty() ? "" : "\nhelp: ");
    for (const std::string_view line : split_lines(diagnostic.help)) { // A playthrough has several.
        message += line.ends_with('\n') ? printable(line.substr(0, line.size() - 1)) + "\n" : printable(line);
    }
    if (editor.can.has_related_information && !diagnostic.notes.empty()) {
        json.key("relatedInformation").begin_array();
        for (const Note& note : diagnostic.notes) {
            places.write_location(json.begin_object().key("location"), note.span);
            json.key("message").string(printable(note.message)).end();
        }
        json.end();
    } else {
        for (std::size_t i = 0; i < finding.note_locations.size(); ++i) {
            const Location& at = finding.note_locations[i];
            message += "\nnote: " + printable(fmt::format("{} ({}:{})", diagnostic.notes[i].message, at.file, at.line));
        }
    }
    json.key("message").string(message).end();
}

Report report_on(const Editor& editor, const Snapshot& snapshot) {
    Reporter reporter(editor);
    for (const auto& [checked, is_current, proved] : snapshot.projects) {
        if (is_current) {
            const Sources& sources = checked->compilation.project.sources;
            Places places(editor, *checked);
            reporter.add(places, sources, checked->compilation.findings);
            reporter.add(places, sources, proved ? std::span(proved->findings) : std::span<const Finding>());
        }
    }
    for (const Obstacle& obstacle : snapshot.obstacles) {
        if (obstacle.causes) {
            Places places(editor, *obstacle.causes->sources, *obstacle.files);
            reporter.add(places, *obstacle.causes->sources, obstacle.causes->findings);
            continue;
        }
        for (const auto& [uri, document] : editor.documents) {
            const ProjectState* project = snapshot.find(document.real_path).project;
            if (is_within(document.path, obstacle.folder) && is_story_file(document.path) &&
                (project == nullptr || !project->is_current)) {
                reporter.add_obstacle(document, obstacle);
            }
        }
    }
    return reporter.finish();
}

} // namespace plotc::lsp
