#include "report/baseline.hpp"

#include "base/json_writer.hpp"
#include "base/unicode.hpp"
#include "report/ci_formats.hpp"

#include <fmt/core.h>
#include <map>
#include <nlohmann/json.hpp>

namespace plotc {
namespace {

constexpr int baseline_version = 1;

struct Accepted {
    std::string file;
    std::string rule;
    std::string subject;
    auto operator<=>(const Accepted&) const = default;
};
using AcceptedCounts = std::map<Accepted, std::int64_t>;

bool can_be_accepted(const Finding& finding) { return info_of(finding.diagnostic.rule).severity == Severity::Warning; }

class AcceptedNamer {
  public:
    AcceptedNamer(const FileSystem& files, const std::string& baseline_path)
        : files_(files), folder_(parent_path(files.absolute_path(baseline_path))) {}

    Accepted operator()(const Finding& finding) {
        if (std::exchange(shown_, finding.location.file) != finding.location.file) {
            file_ = to_nfc(printable(relative_path(files_.absolute_path(shown_), folder_)));
        }
        return {file_, std::string(info_of(finding.diagnostic.rule).name), subject_of(finding)};
    }

  private:
    const FileSystem& files_;
    std::string folder_;
    std::string_view shown_;
    std::string file_;
};

AcceptedCounts read_baseline(std::string_view text, const std::string& path) {
    try {
        const nlohmann::json root = nlohmann::json::parse(text);
        if (root.at("version").get<int>() != baseline_version) {
            throw Failure(fmt::format("{} was written by a newer plotc", path), "update plotc");
        }
        AcceptedCounts counts;
        for (const nlohmann::json& row : root.at("warnings")) {
            counts[{row.at("file").get<std::string>(), row.at("rule").get<std::string>(),
                    row.at("text").get<std::string>()}] += row.at("count").get<std::int32_t>();
        }
        return counts;
    } catch (const nlohmann::json::exception& error) {
        const std::string_view cause = error.what();
        throw Failure(fmt::format("{} is not a baseline: {}", path,
                                  text.find("\n<<<<<<<") != std::string_view::npos ? "git left a merge conflict in it"
                                                                                   : cause.substr(cause.find(' ') + 1)),
                      "`--write-baseline` makes one");
    }
}

} // namespace

std::string make_baseline(const FileSystem& files, std::span<const Finding> findings, const std::string& path) {
    AcceptedNamer name(files, path);
    AcceptedCounts counts;
    for (const Finding& finding : findings) {
        if (can_be_accepted(finding)) {
            ++counts[name(finding)];
        }
    }
    JsonWriter json;
    json.begin_object(JsonWriter::Lines)
        .key("version")
        .number(baseline_version)
        .key("warnings")
        .begin_array(JsonWriter::Lines);
    for (const auto& [accepted, count] : counts) {
        json.begin_object()
            .key("file")
            .string(accepted.file)
            .key("rule")
            .string(accepted.rule)
            .key("text")
            .string(accepted.subject)
            .key("count")
            .number(count)
            .end();
    }
    return json.end().end().finish();
}

std::size_t subtract_baseline(const FileSystem& files, std::vector<Finding>& findings, std::string_view baseline,
                              const std::string& path) {
    AcceptedCounts counts = read_baseline(baseline, path);
    // What was accepted in a file that is gone is accepted in any, since the file was renamed or its lines were moved.
    AcceptedCounts homeless;
    for (const auto& [accepted, count] : counts) {
        if (files.kind_of(join_path(parent_path(files.absolute_path(path)), accepted.file)) == FileKind::Missing) {
            homeless[{"", accepted.rule, accepted.subject}] += count;
        }
    }
    const auto take = [](AcceptedCounts& from, const Accepted& accepted) {
        const auto found = from.find(accepted);
        return found != from.end() && found->second-- > 0;
    };
    AcceptedNamer name(files, path);
    return std::erase_if(findings, [&](const Finding& finding) {
        if (!can_be_accepted(finding)) {
            return false;
        }
        const Accepted accepted = name(finding);
        return take(counts, accepted) || take(homeless, {"", accepted.rule, accepted.subject});
    });
}

} // namespace plotc
