// The formats for editors and scripts: `short` and `json`.
#include "base/unicode.hpp"
#include "report/formats.hpp"

#include <fmt/core.h>

namespace plotc {

std::string format_short(std::span<const Finding> findings) {
    std::string text;
    for (const Finding& finding : findings) {
        const Location& location = finding.location;
        text += printable(fmt::format("{}:{}:{}: {}: {} [{}]", location.file, location.line, location.column,
                                      name_of(finding.severity), finding.diagnostic.message,
                                      info_of(finding.diagnostic.rule).name));
        text += '\n';
    }
    return text;
}

std::string format_json(std::span<const Finding> findings, const JsonExtras& extras) {
    JsonWriter json;
    const auto write_location = [&](const Location& location) {
        json.key("file").string(location.file).key("line").number(location.line).key("column").number(location.column);
    };
    json.begin_object(JsonWriter::Lines).key("diagnostics").begin_array(JsonWriter::Lines);
    for (std::size_t index = 0; index < findings.size(); ++index) {
        const Finding& finding = findings[index];
        const Diagnostic& diagnostic = finding.diagnostic;
        json.begin_object()
            .key("rule")
            .string(info_of(diagnostic.rule).name)
            .key("severity")
            .string(name_of(finding.severity));
        json.key("message").string(diagnostic.message).key("help").string(diagnostic.help);
        write_location(finding.location);
        json.key("end_line").number(finding.location.line).key("end_column").number(finding.location.end_column);
        json.key("fixable").boolean(!diagnostic.fix.empty()).key("notes").begin_array();
        for (std::size_t i = 0; i < diagnostic.notes.size(); ++i) {
            json.begin_object().key("message").string(diagnostic.notes[i].message);
            write_location(finding.note_locations[i]);
            json.end();
        }
        json.end();
        if (extras.for_finding) {
            extras.for_finding(json, index);
        }
        json.end();
    }
    json.end();
    if (extras.for_report) {
        extras.for_report(json);
    }
    return json.end().finish();
}

} // namespace plotc
