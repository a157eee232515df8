#include "playtest/coverage.hpp"

#include "base/unicode.hpp"
#include "project/assets.hpp"

#include <fmt/core.h>

namespace plotc::playtest {

void Coverage::add(const Project& project, const Story& story, std::span<const std::uint64_t> plays) {
    const Bundle& bundle = story.bundle;
    std::vector<StepId> steps;
    std::vector<Span> spans;
    for (const StepId id : bundle.steps.ids()) {
        if (const Action action = bundle.steps[id].action;
            action == Action::Line || action == Action::Option || action == Action::LinkOption) {
            steps.push_back(id);
            spans.push_back(written_span(project, story.steps[id].span));
        }
    }
    const std::vector<Location> locations = locate(project.sources, spans);
    std::map<std::pair<FileId, std::uint32_t>, std::size_t> at_place;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const Step& step = bundle.steps[steps[i]];
        const Location& at = locations[i];
        Item& item = items_[{at.file, at.line, at.column, at_place[{spans[i].file, spans[i].begin}]++}];
        item = {at, step.id.exists() ? bundle.spell(step.id) : "", step.action != Action::Line,
                item.plays + plays[raw(steps[i])]};
    }
}

std::pair<std::size_t, std::size_t> Coverage::share(bool of_options) const {
    std::pair<std::size_t, std::size_t> counts;
    for (const auto& [key, item] : items_) {
        counts.first += item.is_option == of_options && item.plays > 0 ? 1 : 0;
        counts.second += item.is_option == of_options ? 1 : 0;
    }
    return counts;
}

std::string Coverage::as_text() const {
    std::string text;
    for (const auto& [key, item] : items_) {
        if (const Location& at = item.location; item.plays == 0) {
            text += text.empty() ? "no test plays:\n" : "";
            text += printable(fmt::format("  {}:{}: {}", at.file, at.line, trim(at.line_text))) + "\n";
        }
    }
    const auto say = [&](bool of_options) {
        const auto [played, total] = share(of_options);
        return fmt::format("{} of {} ({}%)", played, count_of(total, of_options ? "option" : "line"),
                           total == 0 ? 100 : played * 100 / total);
    };
    return text + fmt::format("the tests play {} and {}\n", say(false), say(true));
}

void Coverage::write(JsonWriter& json) const {
    json.begin_object(JsonWriter::Lines);
    for (const bool of_options : {false, true}) {
        const auto [played, total] = share(of_options);
        json.key(of_options ? "options" : "lines")
            .begin_object()
            .key("played")
            .number(static_cast<std::int64_t>(played));
        json.key("total").number(static_cast<std::int64_t>(total)).end();
    }
    json.key("unplayed").begin_array(JsonWriter::Lines);
    for (const auto& [key, item] : items_) {
        if (const Location& at = item.location; item.plays == 0) {
            json.begin_object().key("kind").string(item.is_option ? "option" : "line").key("file").string(at.file);
            json.key("line").number(at.line).key("column").number(at.column).key("id");
            (item.id.empty() ? json.null() : json.string(item.id)).end();
        }
    }
    json.end().end();
}

std::string Coverage::as_lcov() const {
    // A line of a file is covered only as often as the least played thing on it.
    std::map<std::string_view, std::map<std::uint32_t, std::uint64_t>> files;
    for (const auto& [key, item] : items_) {
        std::uint64_t& plays = files[item.location.file].try_emplace(item.location.line, item.plays).first->second;
        plays = std::min(plays, item.plays);
    }
    std::string text;
    for (const auto& [file, lines] : files) {
        text += fmt::format("TN:\nSF:{}\n", printable(file));
        std::size_t hit = 0;
        for (const auto& [line, plays] : lines) {
            text += fmt::format("DA:{},{}\n", line, plays);
            hit += plays > 0 ? 1 : 0;
        }
        text += fmt::format("LF:{}\nLH:{}\nend_of_record\n", lines.size(), hit);
    }
    return text;
}

OutputKind lcov_output() {
    const auto check_name = [](const OutputTarget& target) {
        if (target.path == "-") {
            throw Failure("--lcov takes the name of a file", "to print the coverage as lcov, write `--format lcov`");
        }
        for (const std::string& name : {target.path, target.destination}) {
            if (is_source_name(name) && file_extension(name) != ".txt") {
                throw Failure(
                    fmt::format("coverage cannot be written to {}: a project is made from such files", target.name),
                    "give it a name of its own, such as lcov.info");
            }
        }
    };
    const auto check_content = [](const FileSystem& files, const OutputTarget& target, std::string_view) {
        const std::optional<std::string> old = files.read(target.path, max_file_bytes).bytes;
        if (!old || !(old->empty() || old->starts_with("TN:") || old->starts_with("SF:"))) {
            throw Failure(fmt::format("{} exists and is not an lcov file, so --lcov will not replace it", target.name),
                          "give another name, or delete that file");
        }
    };
    return {check_name, check_content, Durability::Rebuildable, true};
}

} // namespace plotc::playtest
