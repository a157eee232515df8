#include "report/ci_formats.hpp"

#include "base/hash.hpp"
#include "base/json_writer.hpp"
#include "base/paths.hpp"
#include "base/unicode.hpp"
#include "sema/ids.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc {
namespace {

/// No line number goes in, so that a service knows a finding again after lines move; equal ones are numbered.
class Fingerprints {
  public:
    std::string next(const Finding& finding) {
        const std::uint64_t hash = hash_text(
            hash_text(hash_text(0, info_of(finding.diagnostic.rule).name), finding.location.file), subject_of(finding));
        return fmt::format("{:016x}", hash_word(hash, seen_[hash]++));
    }

  private:
    std::unordered_map<std::uint64_t, std::uint64_t> seen_;
};

template <class IsSafe> std::string percent_encode(std::string_view text, IsSafe is_safe) {
    std::string encoded;
    for (const char c : text) {
        encoded += is_safe(c) ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return encoded;
}

std::string message_with_help(const Diagnostic& diagnostic, std::string_view separator) {
    return printable(diagnostic.message) +
           (diagnostic.help.empty() ? "" : std::string(separator) + printable(diagnostic.help));
}

/// In a SARIF message, braces are placeholders and `[text](target)` is a link.
std::string sarif_text(std::string_view text) {
    const bool could_link = text.find("](") != std::string_view::npos;
    std::string escaped;
    for (const char c : text) {
        escaped.append(could_link && (c == '[' || c == ']' || c == '\\') ? "\\" : "")
            .append(c == '{' || c == '}' ? 2 : 1, c);
    }
    return escaped;
}

void write_sarif_text(JsonWriter& json, std::string_view key, std::string_view text) {
    json.key(key).begin_object().key("text").string(sarif_text(text)).end();
}

void write_sarif_location(JsonWriter& json, const Location& location) {
    const auto is_plain = [](char c) {
        return c > 0 && (is_name_part(static_cast<char32_t>(c)) || c == '/' || c == '.' || c == '-' || c == '~');
    };
    // On Windows, a file that is on another drive or share than the working folder has no relative name.
    const std::string_view root = path_root(location.file);
    const std::string drive = root.ends_with(":/") ? std::string(root) : "";
    const std::string scheme = !drive.empty() ? "file:///" : (root.starts_with("//") ? "file:" : "");
    json.key("physicalLocation")
        .begin_object()
        .key("artifactLocation")
        .begin_object()
        .key("uri")
        .string(scheme + drive + percent_encode(location.file.substr(drive.size()), is_plain))
        .end();
    json.key("region").begin_object().key("startLine").number(location.line).key("startColumn").number(location.column);
    json.key("endLine").number(location.line).key("endColumn").number(location.end_column).end().end();
}

void write_sarif_rule(JsonWriter& json, const RuleInfo& rule) {
    json.begin_object().key("id").string(rule.name).key("name").string(rule.name);
    write_sarif_text(json, "shortDescription", rule.summary);
    write_sarif_text(json, "fullDescription", rule.explanation);
    write_sarif_text(json, "help",
                     rule.good.empty()
                         ? std::string(rule.explanation)
                         : fmt::format("{}\n\nBad:\n{}\nGood:\n{}", rule.explanation, rule.bad, rule.good));
    json.key("defaultConfiguration").begin_object().key("level").string(name_of(rule.severity)).end().end();
}

void write_sarif_result(JsonWriter& json, const Finding& finding, std::int64_t rule_index,
                        const std::string& fingerprint) {
    const Diagnostic& diagnostic = finding.diagnostic;
    json.begin_object().key("ruleId").string(info_of(diagnostic.rule).name).key("ruleIndex").number(rule_index);
    json.key("level").string(name_of(finding.severity));
    write_sarif_text(json, "message", message_with_help(diagnostic, "\nhelp: "));
    json.key("locations").begin_array().begin_object();
    write_sarif_location(json, finding.location);
    json.end().end().key("relatedLocations").begin_array();
    for (std::size_t i = 0; i < diagnostic.notes.size(); ++i) {
        json.begin_object().key("id").number(static_cast<std::int64_t>(i + 1));
        write_sarif_location(json, finding.note_locations[i]);
        write_sarif_text(json, "message", printable(diagnostic.notes[i].message));
        json.end();
    }
    json.end().key("partialFingerprints").begin_object().key("plotc/v1").string(fingerprint).end().end();
}

} // namespace

std::string subject_of(const Finding& finding) {
    return compact(finding.location.line_text.substr(finding.location.marked.begin, finding.location.marked.size()));
}

std::string format_sarif(std::span<const Finding> findings, std::string_view version) {
    JsonWriter json;
    json.begin_object(JsonWriter::Lines)
        .key("$schema")
        .string("https://json.schemastore.org/sarif-2.1.0.json")
        .key("version")
        .string("2.1.0");
    json.key("runs").begin_array().begin_object(JsonWriter::Lines).key("columnKind").string("unicodeCodePoints");
    json.key("tool")
        .begin_object()
        .key("driver")
        .begin_object()
        .key("name")
        .string("plotc")
        .key("semanticVersion")
        .string(version);
    json.key("rules").begin_array(JsonWriter::Lines);
    // A run that got past its settings has no use for the rules about them.
    const bool is_about_settings =
        !findings.empty() && info_of(findings.front().diagnostic.rule).phase == Phase::Settings;
    std::vector<Rule> listed;
    for (const RuleInfo& rule : all_rules()) {
        if (rule.phase != Phase::Settings || is_about_settings) {
            listed.push_back(rule.rule);
            write_sarif_rule(json, rule);
        }
    }
    json.end().end().end().key("results").begin_array(JsonWriter::Lines);
    Fingerprints fingerprints;
    for (const Finding& finding : findings) {
        write_sarif_result(json, finding, std::ranges::find(listed, finding.diagnostic.rule) - listed.begin(),
                           fingerprints.next(finding));
    }
    return json.end().end().end().end().finish();
}

std::string format_github(std::span<const Finding> findings) {
    std::string text;
    for (const Finding& finding : findings) {
        const Location& location = finding.location;
        std::string message = message_with_help(finding.diagnostic, "\nhelp: ");
        for (std::size_t i = 0; i < finding.note_locations.size(); ++i) {
            message +=
                "\nnote: " + printable(fmt::format("{} ({}:{})", finding.diagnostic.notes[i].message,
                                                   finding.note_locations[i].file, finding.note_locations[i].line));
        }
        text += fmt::format(
            "::{} file={},line={},col={},endLine={},endColumn={},title={}::{}\n", name_of(finding.severity),
            printable(percent_encode(
                location.file, [](char c) { return c != '%' && c != ':' && c != ',' && c != '\n' && c != '\r'; })),
            location.line, location.column, location.line, location.end_column, info_of(finding.diagnostic.rule).name,
            percent_encode(message, [](char c) { return c != '%' && c != '\n'; }));
    }
    return text;
}

std::string format_gitlab(std::span<const Finding> findings) {
    JsonWriter json;
    Fingerprints fingerprints;
    json.begin_array(JsonWriter::Lines);
    for (const Finding& finding : findings) {
        json.begin_object()
            .key("description")
            .string(message_with_help(finding.diagnostic, "; "))
            .key("check_name")
            .string(info_of(finding.diagnostic.rule).name);
        json.key("fingerprint")
            .string(fingerprints.next(finding))
            .key("severity")
            .string(finding.severity == Severity::Error ? "major" : "minor");
        json.key("location").begin_object().key("path").string(finding.location.file);
        json.key("lines").begin_object().key("begin").number(finding.location.line).end().end().end();
    }
    return json.end().finish();
}

} // namespace plotc
